import type { ComponentChildren } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { newIdempotencyKey, problemOf, refresh } from '../api/client.js';
import { useAction } from '../api/hooks.js';
import { store, useStore } from '../store.js';
import { meaningOf } from '../text/problems.js';
import { word } from '../text/words.js';
import { Form } from './fields.js';
import { ProblemNote } from './states.js';
import { announce } from './toast.js';

const shown = store<ComponentChildren>(null);

export const openDialog = (dialog: ComponentChildren) => shown.set(dialog);
export const closeDialog = () => shown.set(null);

/** Outside the pages, so that a page that loads again does not take a half-filled form with it. */
export const DialogOutlet = () => <>{useStore(shown)}</>;

interface FormDialogProps {
  title: string;
  submit?: string;
  dangerous?: boolean;
  /** Makes the change, and may give the sentence that reports it. The key is the same for every attempt. */
  onSubmit: (idempotencyKey: string) => Promise<unknown>;
  children: ComponentChildren;
}

export function FormDialog({ title, submit = word('save'), dangerous, onSubmit, children }: FormDialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  const [idempotencyKey] = useState(newIdempotencyKey);
  const { busy, problem, run } = useAction();
  useLayoutEffect(() => dialog.current?.showModal(), []);

  const close = () => dialog.current?.close();
  const save = async () => {
    const report = await onSubmit(idempotencyKey).catch((error: unknown) => {
      // Closed while it was saving: the refusal must still be seen.
      if (!dialog.current?.open) announce(meaningOf(problemOf(error)));
      throw error;
    });
    close();
    announce(typeof report === 'string' ? report : word('saved'));
    refresh();
  };
  return (
    <dialog ref={dialog} aria-labelledby={titleId} onClose={closeDialog}>
      <Form onSubmit={() => run(save)}>
        <h2 id={titleId}>{title}</h2>
        {children}
        <ProblemNote problem={problem} />
        <div class="buttons end">
          <button type="button" onClick={close}>
            {word('close')}
          </button>
          <button class={dangerous ? 'danger' : 'primary'} aria-busy={busy}>
            {submit}
          </button>
        </div>
      </Form>
    </dialog>
  );
}
