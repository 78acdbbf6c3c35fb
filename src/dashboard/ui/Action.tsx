import type { JSX } from 'preact';
import { useId } from 'preact/hooks';
import { useClient } from '../api/connection.ts';

interface Props {
  /** Why it cannot be pressed. */
  refusal?: string | false;
  class?: string;
  /** What a press does, if that can change while the label stays. See clickGuard.ts. */
  does?: string;
  onPress(): void;
  children: string;
}

/**
 * A button that says why it is disabled. It uses `aria-disabled` and stays focusable, so that the reason shows for
 * the keyboard and on a tap as well as under the mouse.
 */
export function Action({ onPress, children, does = children, ...rest }: Props): JSX.Element {
  const refusal = useClient() ? rest.refusal : 'The page is not live, so what it shows may have changed.';
  const id = useId();
  return (
    <span class="action">
      <button
        type="button"
        class={rest.class}
        data-does={does}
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
