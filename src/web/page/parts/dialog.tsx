import type { Child } from "hono/jsx";
import { useEffect, useRef, useState } from "hono/jsx/dom";
import type { Refusal } from "../../protocol.ts";
import { refresh } from "../live.ts";
import { asRefusal } from "../source.ts";
import { type State, toast, update } from "../state.ts";
import { word } from "../words/terms.ts";
import { t } from "../words/words.ts";
import { Refused } from "./basics.tsx";

export const open = (dialog: State["dialog"]): void => update({ dialog });
const close = (): void => open(undefined);

export function Dialog({ title, children }: { title: string; children?: Child }) {
  const element = useRef<HTMLDialogElement>(null);
  useEffect(() => {
    const opener = document.activeElement;
    element.current?.showModal();
    return () => void setTimeout(() => opener instanceof HTMLElement && opener.focus({ preventScroll: true }));
  }, []);
  return (
    <dialog ref={element} aria-label={title} onClose={close}>
      <h2>{title}</h2>
      {children}
    </dialog>
  );
}

interface FormProps {
  readonly title: string;
  readonly verb: string;
  /** What to say once it is done. */
  readonly done: string;
  readonly send: (field: (name: string) => string) => Promise<unknown>;
  readonly then?: () => void;
  readonly children?: Child;
}

/** A refusal is shown in place, and what was typed stays. */
export function FormDialog({ title, verb, done, send, then, children }: FormProps) {
  const [refusal, setRefusal] = useState<Refusal | undefined>(undefined);
  const [busy, setBusy] = useState(false);
  async function submit(event: Event): Promise<void> {
    event.preventDefault();
    if (busy) return;
    const data = new FormData(event.target as HTMLFormElement);
    setBusy(true);
    try {
      await send((name) => String(data.get(name) ?? "").trim());
      close();
      toast(done);
      then?.();
    } catch (error) {
      setRefusal(asRefusal(error));
    }
    setBusy(false);
    refresh();
  }
  return (
    <Dialog title={title}>
      <form onSubmit={submit}>
        {children}
        {refusal && <Refused refusal={refusal} />}
        <div class="actions">
          <button type="button" onClick={close}>{t("Cancel")}</button>
          <button type="submit" class="primary" aria-busy={String(busy)}>{verb}</button>
        </div>
      </form>
    </Dialog>
  );
}

export const Field = (
  { name, label, long, optional }: { name: string; label: string; long?: boolean; optional?: boolean },
) => (
  <label class="field">
    <span>{label} {optional && <span class="hint">{t("(optional)")}</span>}</span>
    {long
      ? <textarea name={name} rows={3} required={!optional} />
      : <input name={name} required={!optional} autocomplete="off" spellcheck={false} />}
  </label>
);

export const Choice = ({ name, label, values }: { name: string; label: string; values: ReadonlyArray<string> }) => (
  <label class="field">
    <span>{label}</span>
    <select name={name}>{values.map((value) => <option value={value}>{word(value)}</option>)}</select>
  </label>
);
