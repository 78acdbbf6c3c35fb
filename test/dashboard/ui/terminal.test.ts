import { expect, test } from 'vitest';
import { piecesOf, plainText } from '../../../src/dashboard/ui/terminal.ts';

test.each([
  ['Windows line endings', 'a\r\nb\r\r\n', 'a\nb\n'],
  ['a progress bar', 'before\n10%\r50%\r100%\nafter', 'before\n100%\nafter'],
  ['a progress bar that has not ended', '10%\r50%\r', '50%'],
  ['a colour between the return and the line feed', 'done\r\x1b[0m\nnext', 'done\nnext'],
  ['a line redrawn by cursor commands', '\x1b[?25lone\x1b[2K\x1b[1Gtwo\x1b[?25h', 'two'],
  ['a hyperlink and a title', '\x1b]0;title\x07\x1b]8;;https://a.example\x1b\\text\x1b]8;;\x1b\\', 'text'],
  ["tput's reset", '\x1b[1mbold\x1b(B\x1b[m plain', 'bold plain'],
  ['a bell, but not a tab', 'a\x07\tb\x00', 'a\tb'],
  ['markup and brackets', '<b>[31m</b> &amp;', '<b>[31m</b> &amp;'],
])('%s', (_, output, shown) => {
  expect(plainText(output)).toBe(shown);
});

test('a style lasts across lines and redraws until it is reset', () => {
  const pieces = piecesOf('\x1b[1;31mgone\rred\nstill\x1b[0m plain \x1b[38;2;1;2;3mexact');
  expect(pieces.map(({ text, foreground, decorations }) => [text, foreground, ...decorations])).toEqual([
    ['red', '187, 0, 0', 'bold'],
    ['\n', '187, 0, 0', 'bold'],
    ['still', '187, 0, 0', 'bold'],
    [' plain ', undefined],
    ['exact', '1, 2, 3'],
  ]);
});
