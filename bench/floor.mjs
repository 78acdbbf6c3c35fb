// The floor: node:http answering every request with the bytes of one file.
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';

const body = readFileSync(process.argv[2]);
const server = createServer((request, response) => {
  request
    .resume()
    .on('end', () =>
      response.writeHead(200, { 'content-type': 'application/json', 'content-length': body.length }).end(body),
    );
}).listen(0, '127.0.0.1', () =>
  console.error(JSON.stringify({ url: `http://127.0.0.1:${server.address().port}`, msg: 'ready' })),
);
