import type { JSX } from 'preact';
import { useId } from 'preact/hooks';

interface Props {
  /** Why it cannot be pressed. */
  refusal?: string | false;
  class?: string;
  onPress(): void;
  children: string;
}

/**
 * A button that says why it is disabled. It uses `aria-disabled` and stays focusable, so that the reason shows for
 * the keyboard and on a tap as well as under the mouse.
 */
export function Action({ refusal, onPress, children, ...rest }: Props): JSX.Element {
  const id = useId();
  return (
    <span class="action">
      <button
        type="button"
        class={rest.class}
        aria-disabled={Boolean(refusal)}
        aria-describedby={refusal ? id : undefined}
        onClick={() => refusal || onPress()}
      >
        {children}
      </button>
      {refusal && (
        <span id={id} role="tooltip">
          {refusal}
        </span>
      )}
    </span>
  );
}
