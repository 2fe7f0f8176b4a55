// Things and what they depend on, in columns from left to right.
import { Mark } from "./basics.tsx";

export interface GraphNode {
  readonly id: string;
  readonly title: string;
  readonly note: string;
  readonly state: string;
  readonly dependsOn: ReadonlyArray<string>;
  readonly href?: string;
}

const [WIDTH, HEIGHT, GAP_X, GAP_Y] = [168, 54, 36, 12];

/** A dependency that closes a circle is drawn, and moves nothing. */
function layOut(nodes: ReadonlyArray<GraphNode>) {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const depths = new Map<GraphNode, number>();
  const depthOf = (node: GraphNode | undefined): number => {
    if (node === undefined) return -1;
    if (!depths.has(node)) {
      depths.set(node, -1);
      depths.set(node, Math.max(-1, ...node.dependsOn.map((id) => depthOf(byId.get(id)))) + 1);
    }
    return depths.get(node) ?? 0;
  };
  return [...Map.groupBy(nodes, depthOf)].flatMap(([depth, column]) =>
    column.map((node, row) => ({ ...node, x: depth * (WIDTH + GAP_X), y: row * (HEIGHT + GAP_Y) }))
  );
}

export function Graph({ nodes, label }: { nodes: ReadonlyArray<GraphNode>; label: string }) {
  const placed = layOut(nodes);
  const width = Math.max(...placed.map(({ x }) => x)) + WIDTH;
  const height = Math.max(...placed.map(({ y }) => y)) + HEIGHT;
  const arrows = placed.flatMap((to) =>
    placed.filter(({ id }) => to.dependsOn.includes(id)).map((from) => {
      const [x1, y1, x2, y2] = [from.x + WIDTH, from.y + HEIGHT / 2, to.x - 2, to.y + HEIGHT / 2];
      return `M${x1} ${y1}C${x1 + GAP_X / 2} ${y1} ${x2 - GAP_X / 2} ${y2} ${x2} ${y2}m-4 -4l4 4l-4 4`;
    })
  );
  return (
    <div class="graph" tabindex={0} role="group" aria-label={label}>
      <div style={{ width: `${width}px`, height: `${height}px` }}>
        <svg width={width} height={height} aria-hidden="true">
          <path d={arrows.join("")} />
        </svg>
        {placed.map(({ x, y, title, note, state, href }) => (
          <a
            class="node"
            href={href}
            title={`${title}\n${note}`}
            style={{ left: `${x}px`, top: `${y}px`, width: `${WIDTH}px`, height: `${HEIGHT}px` }}
          >
            <Mark of={state} />
            <span class="named">
              <strong>{title}</strong>
              <span class="hint">{note}</span>
            </span>
          </a>
        ))}
      </div>
    </div>
  );
}
