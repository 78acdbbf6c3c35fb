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
