import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { messageOf } from '../base/errors.ts';
import type { PublicDefinition } from '../model/publicDefinition.ts';
import { checkPlugins } from './checkPlugins.ts';

/** The kind definitions in these modules, whose paths are relative to the working directory. */
export async function loadPlugins(paths: readonly string[]): Promise<PublicDefinition[]> {
  const plugins: PublicDefinition[] = [];
  for (const path of paths) {
    try {
      const module: { default?: unknown } = await import(pathToFileURL(resolve(path)).href);
      if (!Array.isArray(module.default)) throw new Error('Its default export must be a list of kind definitions.');
      plugins.push(...checkPlugins(module.default));
    } catch (error) {
      throw new Error(`Cannot use the plug-in ${path}: ${messageOf(error)}`);
    }
  }
  return plugins;
}
