/**
 * One character beyond Latin-1 makes V8 hold a whole string in two bytes a character, so 200 ConfigMaps of 1 MB can
 * take 400 MB of the heap. Such a text is kept as UTF-8 outside the heap instead, behind a getter.
 */

/** Shorter texts are not worth decoding on every read. */
export const LONG_TEXT = 32 * 1024;
const MAX_DEPTH = 16;

/** So that a request which selects one text many times gets one copy of it. */
let lastRead: { bytes: Buffer; text: string } | undefined;

/** Changes how the value holds its long texts, and nothing that a reader can see. */
export function packLongTexts(holder: object, depth = 0): void {
  for (const key of Object.keys(holder)) {
    // The descriptor of a text that is packed already has no value, and asking for it decodes nothing.
    const value: unknown = Object.getOwnPropertyDescriptor(holder, key)?.value;
    if (typeof value === 'object' && value !== null && depth < MAX_DEPTH) packLongTexts(value, depth + 1);
    else if (typeof value === 'string' && isWorthPacking(value))
      Object.defineProperty(holder, key, { enumerable: true, get: decoderOf(Buffer.from(value)) });
  }
}

/** Half of a surrogate pair would not survive UTF-8. */
function isWorthPacking(text: string): boolean {
  return text.length >= LONG_TEXT && /[\u0100-\uffff]/.test(text) && !/\p{Cs}/u.test(text);
}

function decoderOf(bytes: Buffer): () => string {
  return () => {
    if (lastRead?.bytes !== bytes) lastRead = { bytes, text: bytes.toString() };
    return lastRead.text;
  };
}
