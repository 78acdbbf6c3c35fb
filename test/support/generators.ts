// Two OpenAPI generators, each installed once into the user's cache folder. They are no dependencies of the project:
// one is Python's, and the other needs TypeScript 5.
import { symlinkSync, writeFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { installOnce } from '../../src/sandbox/binaries.ts';
import { exec } from './exec.ts';

const PYTHON = 'openapi-python-client==0.29.1';
const TYPESCRIPT = ['openapi-typescript@7.13.0', 'openapi-fetch@0.17.0', 'typescript@5.9'];

function install(name, needs, program, argsFor) {
  return installOnce(name, (into) => exec(program, argsFor(into), { cwd: into })).catch((error) => {
    throw new Error(`This test needs ${needs}. ${error.message}`);
  });
}

/** Writes the package `kubegate_client` into the folder. Gives the generator's warnings, and a way to run Python. */
export async function generatePython(folder, document) {
  const tools = await install(PYTHON.replace('==', '-'), 'Python 3.11 or newer with pip', 'python3', (into) => [
    ...['-m', 'pip', 'install', '--quiet', '--target', into, PYTHON],
  ]);
  const env = { ...process.env, PYTHONPATH: [tools, folder].join(delimiter), no_proxy: '127.0.0.1' };
  const python = (...args) => exec('python3', args, { cwd: folder, env, maxBuffer: 1 << 26 });
  // The hooks only format the code.
  writeFileSync(join(folder, 'config.json'), '{ "post_hooks": [] }');
  const flags = ['--path', document, '--config', 'config.json', '--meta', 'none', '--output-path', 'kubegate_client'];
  const { stderr } = await python('-m', 'openapi_python_client', 'generate', ...flags);
  const warnings = [...stderr.matchAll(/^(?:WARNING parsing|Unable to).*\n+(.*)/gm)].map(([, reason]) => reason);
  return { warnings, python };
}

/** Writes `kubegate.d.ts` into the folder. Gives a way to compile a program there, strictly. */
export async function generateTypeScript(folder, document) {
  const tools = await install(TYPESCRIPT.join('+'), 'npm', 'npm', (into) => [
    ...['install', '--prefix', into, '--global=false', '--no-audit', '--no-fund', '--loglevel=error', ...TYPESCRIPT],
  ]);
  symlinkSync(join(tools, 'node_modules'), join(folder, 'node_modules'));
  const run = (program, ...args) => exec(join(tools, 'node_modules/.bin', program), args, { cwd: folder });
  await run('openapi-typescript', document, '--output', 'kubegate.d.ts');
  return (file) =>
    run('tsc', '--strict', '--module', 'nodenext', '--target', 'es2022', file).catch(({ stdout }) => {
      throw new Error(stdout);
    });
}
