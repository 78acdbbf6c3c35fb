export interface Problem {
  message: string;
  extensions?: { code?: string; causes?: { field: string; message: string }[] };
}

/** A GraphQL result. It can hold both data and errors: one refused field leaves the rest. */
export interface Answer<Data> {
  data?: Data | null;
  errors?: readonly Problem[];
  extensions?: { staleSince?: string };
}

export function codeOf(problem: Problem | undefined): string | undefined {
  return problem?.extensions?.code;
}
