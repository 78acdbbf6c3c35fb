import type { Plugin } from '../api/plugin.ts';

export function checkPlugins(definitions: readonly unknown[]): Plugin[] {
  return definitions as Plugin[];
}
