/** Longer texts seldom repeat, and would stay in memory after their objects have gone. */
const MAX_LENGTH = 128;
const SLOT_BITS = 14;
const recent = Array<string>(2 ** SLOT_BITS).fill('');

/**
 * An equal text that was seen lately, or else this one. A pod repeats its times, addresses and volume names up to
 * eight times, and JSON.parse makes a copy of each. A text takes the slot of whichever one had the same ending.
 */
export function sharedText(text: string): string {
  if (text.length > MAX_LENGTH) return text;
  let hash = text.length;
  for (let at = Math.max(0, text.length - 8); at < text.length; at++)
    hash = Math.imul(hash ^ text.charCodeAt(at), 0x9e3779b1);
  const slot = hash >>> (32 - SLOT_BITS);
  if (recent[slot] !== text) recent[slot] = text;
  return recent[slot] as string;
}
