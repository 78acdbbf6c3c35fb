interface Flag {
  takesValue: boolean;
  variable: string | undefined;
  default: string | undefined;
  choices: string[];
}

/** What a command line or an environment relied on in the released `--help` of a command, and no longer can. */
export function flagBreaks(releasedHelp: string, currentHelp: string): string[] {
  const current = flagsIn(currentHelp);
  return [...flagsIn(releasedHelp)].flatMap(([name, before]) => {
    const after = current.get(name);
    if (!after) return `${name} is gone.`;
    const changes = [
      before.takesValue !== after.takesValue && `${name} ${after.takesValue ? 'now needs a' : 'takes no'} value.`,
      before.variable && before.variable !== after.variable && `${name} is no longer read from ${before.variable}.`,
      before.default !== after.default && `${name} has the default ${after.default}, not ${before.default}.`,
      ...before.choices.map((choice) => !after.choices.includes(choice) && `${name} no longer takes ${choice}.`),
    ];
    return changes.filter((change) => typeof change === 'string');
  });
}

/** Reads commander's layout, in which a flag starts a line and its description may wrap. */
export function flagsIn(help: string): Map<string, Flag> {
  const entries = help.split(/\n(?= {2}-)/).slice(1);
  return new Map(
    entries.map((entry) => {
      const text = entry.trim().replace(/\s+/g, ' ');
      const [, name = text, value] = /(--[\w-]+)( <)?/.exec(text) ?? [];
      const flag = {
        takesValue: value !== undefined,
        variable: /env: (\w+)/.exec(text)?.[1],
        default: /default: ("[^"]*"|\[[^\]]*\]|[^,)]+)(?=\)|, (env|preset))/.exec(text)?.[1],
        choices: /choices: ((?:"[^"]*"(?:, )?)+)/.exec(text)?.[1]?.match(/"[^"]*"/g) ?? [],
      };
      return [name, flag];
    }),
  );
}
