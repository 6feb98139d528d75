// A short report of what was done, which goes away by itself.
import { useEffect } from 'preact/hooks';
import { store, useStore } from '../store.js';

const SHOWN_MS = 6000;

const latest = store<{ text: string } | null>(null);

export const announce = (text: string) => latest.set({ text });

export function Toast() {
  const toast = useStore(latest);
  useEffect(() => {
    const timer = toast && setTimeout(() => latest.set(null), SHOWN_MS);
    return () => clearTimeout(timer ?? undefined);
  }, [toast]);
  return (
    <div class="toast" role="status">
      {toast && <p>{toast.text}</p>}
    </div>
  );
}
