// The gateway's reading of YAML against that of the real kubectl, which needs no API server with --local.

import { mkdtempSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { parseManifest } from '../../../src/api/rest/manifestBody.ts';
import { DEFAULT_LIMITS } from '../../../src/base/limits.ts';
import { atOnce } from '../../../src/base/scheduler.ts';
import { parseJson, stringifyJson } from '../../../src/encoding/json.ts';
import { sharedCluster } from '../../support/cluster.ts';
import { withSpec, YAML_SAMPLES } from '../../support/yamlSamples.ts';

const cluster = sharedCluster();

/** What kubectl takes and the gateway refuses, with the cause that it must name. */
const AMBIGUOUS = {
  'keys that are long floats': /a key is a number.*quotes/,
  'flow keys with no value': /ends with a colon is ambiguous/,
  'a colon before a comma in flow': /ends with a colon is ambiguous/,
  'a question mark first in flow': /question mark is ambiguous/,
  'a next-line character': /invisible character/,
  'text after an end marker': /2 objects/,
};

/** The `spec` of each file, or undefined where kubectl refuses it. One process reads them all. */
async function kubectlReads(files) {
  const folder = mkdtempSync(join(cluster.folder, 'yaml-'));
  files.forEach((file, index) => {
    const encoding = Buffer.isBuffer(file) ? 'utf16le' : 'utf8';
    const named = file.toString(encoding).replace(/(name"?: ?"?)a/, `$1n${index}`);
    writeFileSync(join(folder, `${index}.yaml`), named, encoding);
  });
  const printed = await cluster
    .kubectl(['annotate', '--local', '-f', folder, '-o', 'json', 'read=yes'])
    .catch(({ stdout }) => stdout);
  const objects = printed.split(/^(?=\{)/m).map((text) => parseJson(text));
  return files.map((_, index) => objects.find(({ metadata }) => metadata.name === `n${index}`)?.spec);
}

function gatewayReads(file) {
  try {
    return parseJson(stringifyJson(atOnce(parseManifest('application/yaml', Buffer.from(file), DEFAULT_LIMITS)).spec));
  } catch (error) {
    return error;
  }
}

test('what kubectl takes is read alike, or refused with its cause', async () => {
  const theirs = await kubectlReads(Object.values(YAML_SAMPLES));
  expect(theirs.filter(Boolean).length).toBeGreaterThan(90);
  Object.entries(YAML_SAMPLES).forEach(([name, file], index) => {
    if (name in AMBIGUOUS) expect.soft(gatewayReads(file).message, name).toMatch(AMBIGUOUS[name]);
    else if (theirs[index]) expect.soft(gatewayReads(file), name).toEqual(theirs[index]);
  });
});

test('no text that both take is read differently', async () => {
  const pieces = fc.constantFrom(
    ...[
      'b',
      'c',
      '1',
      'no',
      ' ',
      ' ',
      ': ',
      ':',
      '\n',
      '\n ',
      '\n  ',
      '\n  ',
      '\n§',
      '- ',
      '-',
      '? ',
      ', ',
      '\t',
      ' #',
    ],
    ...['&x ', '*x', '<<: ', '!!str ', '|\n  ', '>\n  ', '|+\n  ', '>-\n  ', '\\', '"', "'", '[', ']', '{', '}'],
  );
  const around = fc.constantFrom(['', ''], ['[', ']'], ['{', '}'], ['"', '"'], ["'", "'"], ['>\n  ', ''], ['\n  ', '']);
  const files = fc
    .sample(fc.tuple(around, fc.array(pieces, { maxLength: 7 })), { seed: 1, numRuns: 1000 })
    .map(([[open, close], parts]) => withSpec(`z: &x {b: 2}\na: ${open}${parts.join('')}${close}`));
  const theirs = await kubectlReads(files);
  const both = files
    .map((file, index) => ({ file, ours: gatewayReads(file), theirs: theirs[index] }))
    .filter(({ ours, theirs }) => theirs && !(ours instanceof Error));
  expect(both.length).toBeGreaterThan(files.length / 3);
  for (const { file, ours, theirs } of both) expect.soft(ours, file).toEqual(theirs);
});
