/** Whether a host name or address, with or without brackets, can only mean this machine. */
export function isLoopback(host: string): boolean {
  return /^(localhost|127(\.\d{1,3}){3}|::1|\[::1\])$/i.test(host);
}

/** Whether what is sent to this URL, through this proxy if there is one, could be read on the network. */
export function travelsInClear(url: string, proxyUrl?: string): boolean {
  return (
    URL.parse(url)?.protocol === 'http:' && ![url, proxyUrl ?? url].every((hop) => isLoopback(new URL(hop).hostname))
  );
}
