import type { Logger } from 'pino';
import type { Cluster } from '../../cluster/cluster.ts';
import type { KindDefinition } from '../../model/kind.ts';
import { buildModel, type FailedApi, type Model } from '../../model/model.ts';
import { Selection } from '../../model/selection.ts';
import { type UserRule, userRuleFor } from '../../model/userRules.ts';
import { distinctVariants } from '../../model/variants.ts';

export interface ModelOptions {
  log: Logger;
  definitions: readonly KindDefinition[];
  reservedNames: readonly string[];
  resources: readonly string[];
  writable: readonly string[];
  preload: readonly string[];
  /** Makes whatever a front end needs in order to serve a model. The model is not used before this resolves. */
  prepare(model: Model): Promise<void>;
}

/** Keeps the one Model that covers all clusters. It is built again only for a new variant or new health rules. */
export class ModelKeeper {
  /** Undefined until the first `refresh` is over. */
  model: Model | undefined;
  /** What was asked for and is not served. */
  warnings: string[] = [];
  /** Those of `--health-rules`. A new list counts from the next `refresh`. */
  userRules: readonly UserRule[] | undefined;
  readonly #options: ModelOptions;
  readonly #clusters: () => Cluster[];
  #fingerprint: string | undefined;
  #builtWith: readonly UserRule[] | undefined;
  #running: Promise<void> = Promise.resolve();
  #next: Promise<void> | undefined;

  /** `clusters` gives the default home first, because the first cluster decides what the others disagree with. */
  constructor(options: ModelOptions, clusters: () => Cluster[]) {
    this.#options = options;
    this.#clusters = clusters;
  }

  /** Resolves when the model covers all that the clusters have told us so far. Calls during a build share the next. */
  refresh(): Promise<void> {
    const start = (): Promise<void> => {
      this.#next = undefined;
      this.#running = this.#build();
      return this.#running;
    };
    this.#next ??= this.#running.then(start, start);
    return this.#next;
  }

  async #build(): Promise<void> {
    const { definitions, reservedNames, writable, prepare, log } = this.#options;
    const clusters = this.#clusters();
    const variants = distinctVariants(clusters.flatMap(({ catalog }) => catalog.sources));
    const failures = clusters.flatMap(failedApisOf);
    const fingerprint = JSON.stringify([[...variants].map(([key, { cluster }]) => key + cluster), failures]);
    const { userRules } = this;
    if (fingerprint === this.#fingerprint && userRules === this.#builtWith) return;

    const sources = [...variants.values()];
    const model = await buildModel({
      definitions,
      userRules,
      reservedNames,
      sources,
      failures,
      writable: new Selection(writable),
    });
    await prepare(model);
    this.model = model;
    this.#fingerprint = fingerprint;
    this.#builtWith = userRules;
    if (sources.length === 0) return;
    this.warnings = [...this.#unmatched(model), ...failures.map(({ warning }) => warning)];
    for (const warning of this.warnings) log.warn(warning);
    for (const rule of userRules ?? []) {
      if (!model.kinds.some((kind) => userRuleFor([rule], kind)))
        log.warn({ group: rule.group, kind: rule.kind }, 'a rule in --health-rules matches no served kind');
    }
    log.info({ kinds: model.kinds.length }, 'schema loaded');
  }

  #unmatched({ kinds }: Model): string[] {
    const { resources, writable, preload } = this.#options;
    // A kind of the default set may be named without its group.
    const served = [
      ...kinds,
      ...kinds.filter(({ inDefaultSet }) => inDefaultSet).map((kind) => ({ ...kind, group: '' })),
    ];
    return [resources, writable, preload]
      .flatMap((entries) => new Selection(entries).unmatched(served))
      .map((entry) => `"${entry}" matches no served kind. Write the plural and its group, as in deployments.apps.`);
  }
}

function failedApisOf({ name, inFleet, catalog }: Cluster): FailedApi[] {
  return catalog.failedApis.map((api) => (inFleet ? { ...api, warning: `Cluster "${name}": ${api.warning}` } : api));
}
