import { Command, InvalidArgumentError, Option } from 'commander';
import { type Logger, pino } from 'pino';
import { DEFAULT_OPTIONS } from '../api/options.ts';

/** A flag that is also an environment variable: `--cors-origin` is `KUBEGATE_CORS_ORIGIN`. */
export function flag(flags: string, description: string): Option {
  const option = new Option(flags, description);
  const variable = `KUBEGATE_${option.name().replaceAll('-', '_').toUpperCase()}`;
  // An empty value is none. So is KUBEGATE_PORT=tcp://10.0.0.1:80, which Kubernetes sets for a Service named kubegate.
  if (/^$|^(tcp|udp|sctp):\/\//.test(process.env[variable] ?? '')) delete process.env[variable];
  return option.env(variable);
}

/** An on-off flag. Commander would take any value of its variable as on, `false` included. */
export function toggle(name: string, description: string): Option {
  return flag(`${name} [true|false]`, description)
    .preset('true')
    .default(false)
    .argParser((value) => {
      if (/^(true|1|yes|on)$/i.test(value)) return true;
      if (/^(false|0|no|off)$/i.test(value)) return false;
      throw new InvalidArgumentError('It must be true or false.');
    });
}

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (value: string) => number {
  return (value) => {
    if (/^\d+$/.test(value.trim()) && Number(value) >= min && Number(value) <= max) return Number(value);
    const range = max === Number.MAX_SAFE_INTEGER ? `of at least ${min}` : `from ${min} to ${max}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}

/** Takes a comma list, and a flag that is given more than once. */
export function commaList(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(',').map((item) => item.trim())].filter(Boolean);
}

/** A subcommand. Its help lists the flags in this order. */
export function subcommand(name: string, description: string, flags: Option[]): Command {
  const command = new Command(name).description(description);
  for (const each of flags) command.addOption(each);
  return command;
}

export function clusterFlags(): Option[] {
  return [
    flag('--kubeconfig <path>', "default: $KUBECONFIG, ~/.kube/config, or the pod's service account"),
    flag('--context <name>', "default: the kubeconfig's current context"),
  ];
}

export function portFlag(): Option {
  return flag('--port <port>', 'the port to listen on; 0 takes a free one')
    .default(DEFAULT_OPTIONS.port)
    .argParser(wholeNumber(0, 65535));
}

export function logLevelFlag(level = 'info'): Option {
  return flag('--log-level <level>', 'the least that is logged')
    .choices(['debug', 'info', 'warn', 'error', 'silent'])
    .default(level);
}

/** JSON lines on standard error, which leaves standard output to a command's result. */
export function createLogger(level: string): Logger {
  const formatters = { level: (label: string) => ({ level: label }) };
  return pino({ level, base: null, timestamp: pino.stdTimeFunctions.isoTime, formatters }, process.stderr);
}
