import { InvalidArgumentError, type Option } from 'commander';
import type { Plugin } from '../api/plugin.ts';
import { messageOf } from '../base/errors.ts';
import type { KubeconfigOptions } from '../cluster/connection/kubeconfig.ts';
import { Selection } from '../model/selection.ts';
import { commaList, flag } from './flags.ts';

export interface KindFlags extends KubeconfigOptions {
  clusters?: string[];
  plugins?: string[];
  resources?: string[];
  writable?: string[];
}

export function kindFlags(): Option[] {
  return [
    flag(
      '--clusters <contexts>',
      'serve several: all, or a comma list of context, name=context and in-cluster',
    ).argParser(commaList),
    flag('--plugins <paths>', 'modules whose default export is a list of kind definitions').argParser(commaList),
    flag(
      '--resources <kinds>',
      'kinds to add: all, or a comma list such as deployments.apps,*.cert-manager.io',
    ).argParser(kinds),
    flag('--writable <kinds>', 'served kinds that take writes besides GitJob, in the same form').argParser(kinds),
  ];
}

export async function pluginsOf({ plugins = [] }: KindFlags): Promise<Plugin[]> {
  const { loadPlugins } = await import('../gateway/loadPlugins.ts');
  return loadPlugins(plugins);
}

export function kinds(value: string, earlier?: string[]): string[] {
  try {
    return [...new Selection(commaList(value, earlier)).entries];
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}
