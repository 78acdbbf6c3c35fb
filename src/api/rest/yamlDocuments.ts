import { CST, type Document, isScalar, Lexer, LineCounter, parseAllDocuments, type Tags, visit } from 'yaml';
import { GateError, messageOf, quote } from '../../errors.ts';
import { type Limits, limitExceeded } from '../../limits.ts';

/** The values of a YAML text's documents, as kubectl would read them. */
export function yamlDocuments(source: string, limits: Limits): unknown[] {
  // A lone CR is a line break in YAML, but not to the library.
  const text = source.replace(/\r\n?/g, '\n');
  let tokens = 0;
  for (const token of new Lexer().lex(text)) {
    if (token.trim() !== '' && token !== CST.SCALAR && ++tokens > limits.maxTokens)
      throw limitExceeded(limits, 'maxTokens', 'Send it as JSON.');
  }
  const lineCounter = new LineCounter();
  const options = {
    version: '1.1',
    customTags: kubectlTags,
    prettyErrors: false,
    logLevel: 'error',
    // The library's own check takes quadratic time.
    uniqueKeys: false,
    lineCounter,
  } as const;
  return parseAllDocuments(text, options).map((document) => {
    if (document.errors.some(({ code }) => code === 'RESOURCE_EXHAUSTION'))
      throw new GateError('LIMIT_EXCEEDED', 'The YAML is nested too deeply.');
    const fault = faultIn(document);
    if (fault) {
      const { line } = lineCounter.linePos(fault.offset);
      throw new GateError('BAD_USER_INPUT', `The YAML is wrong on line ${line}: ${fault.what}.${adviceOn(text, line)}`);
    }
    try {
      return document.toJS();
    } catch (error) {
      if (/Excessive alias/.test(messageOf(error)))
        throw limitExceeded(limits, 'maxBodyBytes', 'The YAML has too many aliases.');
      throw new GateError('BAD_USER_INPUT', `The YAML is wrong: ${withoutSource(messageOf(error))}.`);
    }
  });
}

interface Fault {
  offset: number;
  what: string;
}

function faultIn(document: Document): Fault | undefined {
  const [error] = [...document.errors, ...document.warnings.filter(({ code }) => code === 'TAG_RESOLVE_FAILED')];
  if (error) return { offset: error.pos[0], what: withoutSource(error.message) };
  const anchors = new Set<string | undefined>();
  const faults: Fault[] = [];
  visit(document, {
    Scalar: (_, { anchor }) => void anchors.add(anchor),
    Seq: (_, { anchor }) => void anchors.add(anchor),
    Map(_, { anchor, items }) {
      anchors.add(anchor);
      const keys = new Set<string>();
      for (const { key } of items) {
        if (!isScalar(key) || key.source === '<<') continue;
        const name = String(key.value);
        if (keys.has(name)) faults.push({ offset: key.range?.[0] ?? 0, what: `the key ${quote(name)} is given twice` });
        if (name.startsWith(NO_BREAK_SPACE)) faults.push({ offset: key.range?.[0] ?? 0, what: 'bad indentation' });
        keys.add(name);
      }
    },
    Alias(_, { source, range }) {
      if (!anchors.has(source))
        faults.push({ offset: range?.[0] ?? 0, what: 'an alias has no anchor. Put text that starts with * in quotes' });
    },
  });
  return faults[0];
}

const NO_BREAK_SPACE = '\u00a0';

/** Causes that cannot be seen in the file. */
function adviceOn(text: string, line: number): string {
  const lines = text.split('\n');
  if (lines[line - 1]?.includes(NO_BREAK_SPACE)) return ' The line has a no-break space, as text from a web page can.';
  return lines.length === 1 ? " It is all on one line: curl's -d removes line breaks, --data-binary does not." : '';
}

/** The library quotes the source after a colon, and an unquoted password is a likely cause of an error. */
function withoutSource(message: string): string {
  return message.replace(/(?<=\w): .*/s, '').slice(0, 200);
}

const DIGITS = /^(?:0x[\da-f]+|0o[0-7]+|0b[01]+|(?:\.\d+|\d+(?:\.\d*)?)(?:e[-+]?\d+)?)$/i;

/** What only looks like a number, such as `1.2.3` or the commit `123e4567`, stays text. */
function numberOrText(text: string): number | string {
  // In what starts with a dot, an underscore counts for nothing only between digits.
  const digits = text.replace(text.startsWith('.') ? /(?<=\d)_(?=\d)/g : /^[-+]|_/g, '');
  const size = /^0[0-7]+$/.test(digits) ? Number.parseInt(digits, 8) : Number(digits);
  if (!DIGITS.test(digits) || !Number.isFinite(size)) return text;
  return text.startsWith('-') ? 0 - size : size;
}

/**
 * kubectl reads YAML 1.1, in which `0644` is octal and `yes` is true, but it leaves times and `1:30` as text.
 * The library's own numbers of that version take in `.` and `e5`.
 */
function kubectlTags(tags: Tags): Tags {
  return [
    ...tags.filter((tag) => typeof tag === 'string' || /:(map|seq|str|null|bool|merge)$/.test(tag.tag)),
    ...['int', 'float'].map((name) => ({
      tag: `tag:yaml.org,2002:${name}`,
      default: true,
      test: /^[-+.\d][\w.+-]*$/,
      resolve: numberOrText,
    })),
  ];
}
