/** Escapes text so that it reaches the container unchanged: Kubernetes expands `$(NAME)`, and turns `$$` into `$`. */
export function literal(text: string): string {
  return text.replace(/\$(?=[$(])|(?<=\$)\$/g, () => '$$');
}

export function variables(entries: readonly (readonly [string, string])[]): { name: string; value: string }[] {
  return entries.map(([name, value]) => ({ name, value: literal(value) }));
}
