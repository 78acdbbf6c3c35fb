/** Something wrong at a place in a YAML text. The message never quotes a value, which may be a password. */
export class YamlFault extends Error {
  /** The text that the offset is in, when it is not the one that was parsed. */
  readonly text: string | undefined;
  readonly offset: number;

  constructor(message: string, offset: number, text?: string) {
    super(message);
    this.offset = offset;
    this.text = text;
  }
}

export const NO_BREAK_SPACE = '\u00a0';

/** A sentence, after a space, on what copying from a web page has done to the line that is at fault. Otherwise empty. */
export function pasteAdvice(line = ''): string {
  if (line.trimStart().startsWith('```')) return ' Remove the lines of ``` that Markdown puts around code.';
  return line.includes(NO_BREAK_SPACE) ? ' The line has a no-break space, as text from a web page can.' : '';
}
