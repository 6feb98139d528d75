// Dialogs, of which one is open at a time.
import type { ComponentChildren, JSX } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { isExpired, newIdempotencyKey, refresh } from '../api/client.js';
import { useAction } from '../api/hooks.js';
import { problemOf } from '../api/problem.js';
import { store, useStore } from '../store.js';
import { word } from '../text/words.js';
import { Form } from './fields.js';
import { keepRefusal } from './kept-refusals.js';
import { WorkProgress, type LongWork } from './progress.js';
import { ProblemNote } from './states.js';
import { announce } from './toast.js';

const shown = store<ComponentChildren>(null);

let opened = 0;
export const openDialog = (dialog: ComponentChildren) => shown.set(<div key={++opened}>{dialog}</div>);
export const closeDialog = () => shown.set(null);

type DialogButtonProps = { dialog: ComponentChildren } & JSX.IntrinsicElements['button'];

export const DialogButton = ({ dialog, ...button }: DialogButtonProps) => (
  <button {...button} aria-haspopup="dialog" onClick={() => openDialog(dialog)} />
);

/** Outside the pages, so that a page that loads again does not take a half-filled form with it. */
export const DialogOutlet = () => <>{useStore(shown)}</>;

/** Its `current` turns false when the component leaves the screen. */
export function useShown() {
  const isShown = useRef(true);
  useLayoutEffect(() => () => void (isShown.current = false), []);
  return isShown;
}

interface DialogProps {
  title: string;
  /** For a list of people. */
  wide?: boolean;
  onSubmit?: () => void;
  /** They stand beside Close. */
  buttons?: ComponentChildren;
  /** In place of Close. */
  closeButton?: ComponentChildren;
  children: ComponentChildren;
}

export function Dialog({ title, wide, onSubmit, buttons, closeButton, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();
  // While the sign-in stands in for the pages, a dialog only keeps its fields.
  const isPutAway = useStore(isExpired);
  useLayoutEffect(() => {
    if (isPutAway) return;
    const element = dialog.current;
    element?.showModal();
    // Closing it, unlike removing it, gives the focus back.
    return () => element?.close();
  }, [isPutAway]);
  const isShown = useShown();
  return (
    <dialog
      ref={dialog}
      class={wide ? 'wide' : undefined}
      aria-labelledby={titleId}
      onClose={() => isShown.current && !isExpired.value && !dialog.current?.open && closeDialog()}
    >
      <Form onSubmit={() => onSubmit?.()}>
        <h2 id={titleId}>{title}</h2>
        {children}
        <div class="buttons end">
          {closeButton ?? (
            <button type="button" onClick={closeDialog}>
              {word('close')}
            </button>
          )}
          {buttons}
        </div>
      </Form>
    </dialog>
  );
}

export const NOT_SAVED = Symbol('not saved');

interface FormDialogProps extends Pick<DialogProps, 'title' | 'wide' | 'children'> {
  submit?: string;
  dangerous?: boolean;
  /** The long work that it starts, whose progress it then shows. */
  work?: LongWork;
  /**
   * Makes the change, and may give the sentence that reports it. The key is the same for every attempt. It may open
   * another dialog, to show a result. If it gives `NOT_SAVED`, the dialog stays as it is.
   */
  onSubmit: (idempotencyKey: string) => Promise<unknown>;
}

export function FormDialog({ submit = word('save'), dangerous, work, onSubmit, children, ...frame }: FormDialogProps) {
  const [idempotencyKey] = useState(newIdempotencyKey);
  const { busy, problem, run } = useAction();
  const isShown = useShown();

  async function save() {
    const self = shown.value;
    try {
      const report = await onSubmit(idempotencyKey);
      if (report === NOT_SAVED) return;
      if (shown.value === self) closeDialog();
      announce(typeof report === 'string' ? report : word('saved'));
    } catch (error) {
      if (!isShown.current) keepRefusal(frame.title, problemOf(error));
      throw error;
    } finally {
      // A refusal often means that the page behind is out of date.
      refresh();
    }
  }
  const button = (
    <button class={dangerous ? 'danger' : 'primary'} aria-busy={busy}>
      {submit}
    </button>
  );
  return (
    <Dialog {...frame} onSubmit={() => run(save)} buttons={button}>
      {children}
      {busy && work && <WorkProgress work={work} />}
      <ProblemNote problem={problem} />
    </Dialog>
  );
}
