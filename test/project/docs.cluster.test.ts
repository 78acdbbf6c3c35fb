import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { buildSchema, parse, validate } from 'graphql';
import { afterAll, describe, expect, test } from 'vitest';
import { startDemoCluster } from '../../src/sandbox/demoCluster.ts';
import { gatewayOn, memoryLog } from '../support/gateway.ts';

const PAGES = [
  'README.md',
  ...readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => `docs/${name}`),
];
const schema = buildSchema(readFileSync('schema.graphql', 'utf8'));
const demo = await startDemoCluster({ log: memoryLog().log });
afterAll(() => demo.stop());
const gateway = (await gatewayOn(demo.plane, { auth: 'kubeconfig' })).as(undefined);

const blocksOf = (text, language) =>
  [...text.matchAll(new RegExp(`^\`\`\`${language}\\n(.*?)^\`\`\``, 'gms'))].map(([, code]) => code);
const anchorsOf = (path) =>
  [...readFileSync(path, 'utf8').matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

describe.each(PAGES)('%s', (page) => {
  const text = readFileSync(page, 'utf8');

  test.each(blocksOf(text, 'graphql'))('GraphQL example %#', async (query) => {
    expect(validate(schema, parse(query))).toEqual([]);
    const { data, errors } = query.startsWith('subscription')
      ? await gateway.subscribe('ws', query).next()
      : await gateway.graphql(query);
    expect(errors).toBeUndefined();
    expect(Object.values(data)).not.toContain(null);
  });

  test.each(blocksOf(text, 'sh').filter((code) => code.startsWith('curl')))('curl example %#', async (script) => {
    const command = script.replaceAll('http://127.0.0.1:4000', gateway.url);
    const { stdout } = await promisify(execFile)('bash', ['-euo', 'pipefail', '-c', command]);
    expect(stdout).toContain('{"');
    expect(stdout).not.toContain('"errors"');
  });

  test('its links lead somewhere', () => {
    const links = [...text.matchAll(/\]\((?!https:)([^)#]*)(?:#([^)]*))?\)/g)];
    const broken = links.filter(([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(target) || (anchor && !anchorsOf(target).includes(anchor));
    });
    expect(broken.map(([link]) => link)).toEqual([]);
  });
});
