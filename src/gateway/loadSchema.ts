import type { GraphQLSchema } from 'graphql';
import { Core } from '../api/core.ts';
import { messageOf } from '../base/errors.ts';
import { coreOptions, type GatewayOptions } from './options.ts';

/** The schema that a gateway with these options would serve now. Throws if one of its clusters cannot be read. */
export async function loadSchema(options: GatewayOptions): Promise<GraphQLSchema> {
  const { log, source, ...rest } = coreOptions(options);
  // A failure is reported once, by the error; the retries' warnings would only repeat it.
  const quiet = log.child({}, { level: 'silent' });
  const core = new Core({
    ...rest,
    log: quiet,
    fillsCaches: false,
    source: { ...source, several: false, watch: () => () => {} },
  });
  try {
    for (const { name, catalog } of core.engine.clusters.all()) {
      await catalog.started;
      if (catalog.loaded) continue;
      throw source.several ? new Error(`Cluster "${name}": ${messageOf(catalog.failure)}`) : catalog.failure;
    }
    for (const warning of core.engine.warnings) log.warn(warning);
    return core.served.schema;
  } finally {
    await core.close();
  }
}
