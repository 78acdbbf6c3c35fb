import type { JSX } from 'preact';
import type { Tone } from './Badge.tsx';
import { Output } from './Output.tsx';

/** Up to the first colon or line break, as in "Container main exited with code 1:", if the text goes on at length. */
const HEADING = /^[^\n]{1,160}?(?:: |\n)(?=.{300}|(?:[^\n]*\n){4})/s;

/** Why something failed. It can end in many lines of output, which then scroll, with the last of them in view. */
export function Message({ tone, text }: { tone: Tone; text: string }): JSX.Element {
  const [heading = ''] = HEADING.exec(text) ?? [];
  return (
    <div class={`notice message ${tone}`}>
      {heading && <Output text={heading} />}
      <div class="tail">
        <Output text={text.slice(heading.length)} />
      </div>
    </div>
  );
}
