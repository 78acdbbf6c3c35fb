import { type Command, InvalidArgumentError } from 'commander';
import type { KubeconfigOptions } from '../cluster/connection/kubeconfig.ts';
import { messageOf } from '../errors.ts';
import { Selection } from '../model/selection.ts';
import { commaList, flag } from './flags.ts';

export interface KindFlags extends KubeconfigOptions {
  resources?: string[];
  writable?: string[];
}

export function addKindFlags(command: Command): Command {
  return command
    .addOption(
      flag(
        '--resources <kinds>',
        'kinds to add: all, or a comma list such as deployments.apps,*.cert-manager.io',
      ).argParser(kinds),
    )
    .addOption(
      flag('--writable <kinds>', 'served kinds that take writes besides GitJob, in the same form').argParser(kinds),
    );
}

function kinds(value: string, earlier?: string[]): string[] {
  try {
    return [...new Selection(commaList(value, earlier)).entries];
  } catch (error) {
    throw new InvalidArgumentError(messageOf(error));
  }
}
