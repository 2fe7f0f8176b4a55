// `Schema.is` for the plain shapes of records. It is several times as quick, and a gate may read thousands of runs.
import * as Predicate from "effect/Predicate";
import type * as Schema from "effect/Schema";
import type { AST } from "effect/SchemaAST";

type Guard = (value: unknown) => boolean;

function guardFor(ast: AST): Guard {
  if (ast.checks ?? ast.encoding) throw new TypeError("A record's schema may have no check or transformation");
  if (ast._tag === "String") return Predicate.isString;
  if (ast._tag === "Number") return Predicate.isNumber;
  if (ast._tag === "Boolean") return Predicate.isBoolean;
  if (ast._tag === "Null") return Predicate.isNull;
  if (ast._tag === "Literal") return (value) => value === ast.literal;
  if (ast._tag === "Union") {
    const literals = new Set<unknown>(ast.types.flatMap((type) => type._tag === "Literal" ? [type.literal] : []));
    return ast.types.filter(({ _tag }) => _tag !== "Literal").map(guardFor)
      .reduce((either, or) => (value) => or(value) || either(value), (value: unknown) => literals.has(value));
  }
  if (ast._tag === "Arrays" && ast.elements.length === 0 && ast.rest.length === 1) {
    const [isItem = Predicate.isNever] = ast.rest.map(guardFor);
    return (value) => Array.isArray(value) && value.every(isItem);
  }
  if (ast._tag === "Objects") {
    const fields = ast.propertySignatures.map(({ name, type }) => ({
      name,
      optional: type.context?.isOptional === true,
      is: guardFor(type),
    }));
    const [isEntry] = ast.indexSignatures.map(({ type }) => guardFor(type));
    return (value) => {
      if (!Predicate.isObject(value)) return false;
      if (isEntry !== undefined) { for (const key in value) if (!isEntry(value[key])) return false; }
      return fields.every((field) => field.is(value[field.name]) || (field.optional && !(field.name in value)));
    };
  }
  throw new TypeError(`A record's schema may have no ${ast._tag} of this kind`);
}

export function guardOf<A>(schema: Schema.Schema<A>): (value: unknown) => value is A {
  const is = guardFor(schema.ast);
  return (value): value is A => is(value);
}
