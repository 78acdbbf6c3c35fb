// Turns a program's output into what a terminal would leave on the screen, as pieces of plain text with a style.
import Anser from 'anser';

export interface Piece {
  text: string;
  /** Colours are `r, g, b`. */
  foreground?: string;
  background?: string;
  /** Such as `bold` and `underline`. */
  decorations: string[];
}

/** What anser leaves in: titles and hyperlinks (OSC), character set switches, and commands other than colours (CSI). */
// biome-ignore lint/suspicious/noControlCharactersInRegex: escape sequences are made of them
const OTHER_SEQUENCES = /\x1b(?:\][^\x07\x1b\n]*(?:\x07|\x1b\\)?|\[[0-?]*[ -/]*[@-ln-~]|[ -/]+[0-~]|[0-Z\\^-~])/g;
/** Moving to the first column, which progress bars use in place of a carriage return. */
// biome-ignore lint/suspicious/noControlCharactersInRegex: as above
const TO_LINE_START = /\x1b\[[01]?G/g;
const UNPRINTABLE = /[^\P{Cc}\t\n\r]/gu;

export function piecesOf(output: string): Piece[] {
  const pieces: Piece[] = [];
  let lineStart = 0;
  let returned = false;
  const coloured = output.replace(TO_LINE_START, '\r').replace(OTHER_SEQUENCES, '');
  for (const { content, fg, bg, decorations } of Anser.ansiToJson(coloured, { remove_empty: true })) {
    for (const text of content.replace(UNPRINTABLE, '').match(/[\r\n]|[^\r\n]+/g) ?? []) {
      // Text after a carriage return replaces its line. A line feed after one is only a Windows line ending.
      if (returned && text !== '\r' && text !== '\n') pieces.length = lineStart;
      returned = text === '\r';
      if (!returned) pieces.push({ text, foreground: fg || undefined, background: bg || undefined, decorations });
      if (text === '\n') lineStart = pieces.length;
    }
  }
  return pieces;
}

export function plainText(output: string): string {
  return piecesOf(output)
    .map(({ text }) => text)
    .join('');
}
