import type { Logger } from 'pino';
import type { Plugin } from '../api/plugin.ts';
import { messageOf } from '../base/errors.ts';
import { keyOf } from '../kube/object.ts';
import { HEALTH_VALUES, type HealthRule } from '../model/health.ts';
import type { Column, ColumnType, ScalarColumnType } from '../model/kind.ts';

const FITS: Record<ScalarColumnType, (value: unknown) => boolean> = {
  String: (value) => typeof value === 'string',
  Int64: Number.isSafeInteger,
  Float: Number.isFinite,
  Boolean: (value) => typeof value === 'boolean',
  DateTime: (value) => typeof value === 'string' && !Number.isNaN(Date.parse(value)),
  StringList: (value) => Array.isArray(value) && value.every((item) => typeof item === 'string'),
};

/**
 * A user's column meets objects that its author never saw. Where it throws, or gives a value of another type, that
 * one value is null, as a printer column's would be, and the log says so once. The rest of the list is not lost.
 */
export function guardColumns(plugin: Plugin, log: Logger): Plugin {
  const { columns, health } = plugin;
  return {
    ...plugin,
    columns: columns?.map((column) => guarded(column, log)),
    health: health && guardedHealth(health),
  };
}

/** A rule that throws gives UNKNOWN, and so does one whose answer is no health. */
function guardedHealth(rule: HealthRule): HealthRule {
  return (object) => {
    const report = rule(object) ?? undefined;
    if (report === undefined) return undefined;
    if (HEALTH_VALUES.includes(report.health)) return { ...report, message: report.message?.toString() };
    throw new Error(`A plug-in's rule must give { health }, with one of ${HEALTH_VALUES.join(', ')}.`);
  };
}

function guarded(column: Column, log: Logger): Column {
  let reported = false;
  return {
    ...column,
    value(object, related) {
      try {
        const value = column.value(object, related) ?? null;
        if (value === null || fits(column.type, value)) return value;
        throw new Error("Its value is not of the column's type.");
      } catch (error) {
        const details = { column: column.name, kind: object.kind, object: keyOf(object.metadata) };
        if (!reported)
          log.warn({ ...details, problem: messageOf(error) }, "a plug-in's column failed, and reads as null");
        reported = true;
        return null;
      }
    },
  };
}

function fits(type: ColumnType, value: unknown): boolean {
  return typeof type === 'object' ? type.values.includes(value as string) : FITS[type](value);
}
