import type { Command } from 'commander';
import { clusterFlags, createLogger, logLevelFlag, subcommand, toggle } from './flags.ts';
import { type KindFlags, kindFlags, pluginsOf } from './kindFlags.ts';

interface SchemaFlags extends KindFlags {
  apollo: boolean;
  apolloModule: boolean;
  urqlModule: boolean;
  logLevel: string;
}

export function schemaCommand(): Command {
  return subcommand('schema', 'print the SDL that serve would offer', [
    ...clusterFlags(),
    ...kindFlags(),
    toggle('--apollo', "print the options for Apollo Client's InMemoryCache, as JSON, instead"),
    toggle('--apollo-module', 'print them as an ES module, which also merges lists such as conditions'),
    toggle('--urql-module', "print the options for urql's Graphcache, as an ES module, instead"),
    logLevelFlag('warn'),
  ]).action(print);
}

async function print(flags: SchemaFlags): Promise<void> {
  const { loadSchema } = await import('../gateway/loadSchema.ts');
  const { printSdl } = await import('../api/graphql/schema/print.ts');
  const { apolloCacheConfig, apolloCacheModule } = await import('../api/graphql/schema/apolloCache.ts');
  const { urqlCacheModule } = await import('../api/graphql/schema/urqlCache.ts');
  const schema = await loadSchema({ ...flags, log: createLogger(flags.logLevel), plugins: await pluginsOf(flags) });
  process.stdout.on('error', () => {});
  if (flags.apolloModule) process.stdout.write(apolloCacheModule(schema));
  else if (flags.urqlModule) process.stdout.write(urqlCacheModule(schema));
  else if (flags.apollo) process.stdout.write(`${JSON.stringify(apolloCacheConfig(schema), null, 2)}\n`);
  else process.stdout.write(printSdl(schema));
}
