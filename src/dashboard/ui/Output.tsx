import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';
import { type Piece, piecesOf, plainText } from './terminal.ts';

/** A log or a message, with its colours. It becomes text nodes only, so markup in it stays text. */
export function Output({ text }: { text: string }): JSX.Element {
  return useMemo(() => <span class="output">{piecesOf(text).map(styled)}</span>, [text]);
}

/** The start of a text that may be too long for its place. The tooltip has all of it. */
export function Clipped({ text }: { text: string }): JSX.Element {
  const plain = plainText(text);
  return (
    <span class="clipped" title={plain}>
      {plain}
    </span>
  );
}

function styled({ text, foreground, background, decorations }: Piece): JSX.Element | string {
  if (!foreground && !background && decorations.length === 0) return text;
  const classes = [...decorations, foreground && 'foreground', background && 'background'].filter(Boolean);
  const style = {
    '--foreground': foreground && `rgb(${foreground})`,
    '--background': background && `rgb(${background})`,
  };
  return (
    <span class={classes.join(' ')} style={style}>
      {text}
    </span>
  );
}
