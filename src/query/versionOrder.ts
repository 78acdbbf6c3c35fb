/** `1.30.2` anywhere in a text, or the number of `v2` at its start. */
const VERSION = /(?<!\d)\d+(?:\.\d+)+|(?<=^v)\d+/;

/** Ends every key that differs from its text, so that a key is never converted twice. */
const END = '\0';

/** Both sort before the dot that begins a further number: 1.2-rc.1, then 1.2, then 1.2.0. */
const PRE_RELEASE = '!';
const RELEASE = '#';

/**
 * A text that compares, with `<`, as the version in `text` should: v1.9 comes before v1.10, and v1.10.0-rc.1 before
 * v1.10.0. What precedes the version, as in `nginx:1.27`, compares as text, except that a leading `v` is ignored.
 * A text with no version is its own key, and so is a key.
 */
export function versionKey(text: string): string {
  const match = text.endsWith(END) ? null : VERSION.exec(text);
  if (!match) return text;
  const before = text.slice(0, match.index);
  const after = text.slice(match.index + match[0].length);
  const stage = after.startsWith('-') ? PRE_RELEASE : RELEASE;
  return (before === 'v' ? '' : before) + sortableNumbers(match[0]) + stage + sortableNumbers(after) + END;
}

/** Puts its length in front of each number, so that a longer number sorts later. */
function sortableNumbers(text: string): string {
  return text.replace(/0*(\d+)/g, (_, digits: string) => String.fromCharCode(0x30 + digits.length) + digits);
}
