/**
 * The first click of a double click can put another control under the pointer: Stop for Apply, a confirmation, or
 * whatever lay behind a dialog. The second click counts only on the same control, with the same label.
 */
export function ignoreStrayClicks(): void {
  let first: { control: Element | null; label?: string | null } | undefined;
  function check(event: MouseEvent) {
    const control = event.target instanceof Element ? event.target.closest('button, a, label, summary') : null;
    const label = control?.textContent;
    if (event.detail <= 1) first = { control, label };
    else if (control && (control !== first?.control || label !== first.label)) {
      event.preventDefault();
      event.stopPropagation();
    }
  }
  addEventListener('click', check, { capture: true });
}
