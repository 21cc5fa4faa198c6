import rule from '../../../tools/rules/exposure/all-interfaces.ts';
import { typescriptTool } from '../../support/handlers.ts';
import { BEARER_MIDDLEWARE, expressServer, goHttpServer, pythonHttpServer } from '../../support/listeners.ts';
import { testRule } from '../../support/rule-tester.ts';

const everywhere = { listen: 'app.listen(3000, () => console.error("up"))' };

testRule(rule, {
  fail: {
    "a variable's default in Python": pythonHttpServer({
      serve: 'mcp.run(transport="streamable-http", host=os.environ.get("HOST", "0.0.0.0"))',
    }),
    'Node with no host': expressServer(everywhere),
    'a variable that defaults to the wildcard': expressServer({ listen: "app.listen(3000, process.env.HOST ?? '::')" }),
    'FastMCP on the wildcard': pythonHttpServer({ options: 'host="0.0.0.0"' }),
    'a host assigned to the settings': pythonHttpServer({ setup: 'mcp.settings.host = "0.0.0.0"' }),
    'an old SDK that defaults to it': pythonHttpServer({ sdk: 'mcp==1.9.0' }),
    uvicorn: pythonHttpServer({ serve: 'uvicorn.run(mcp.streamable_http_app(), host=os.getenv("HOST", "0.0.0.0"))' }),
    'Go with an empty host': goHttpServer({ address: 'fmt.Sprintf(":%d", 8080)' }),
  },
  partial: {
    'a listener beside stdio, under a test that is not understood': expressServer({
      listen:
        "if (require('conf').port() > 0) app.listen(3000);\nnew (require('@modelcontextprotocol/sdk/server/stdio.js').StdioServerTransport)()",
    }),
    'a listener that must be asked for': {
      files: pythonHttpServer({
        options: 'host="0.0.0.0"',
        serve: 'mcp.run(transport=os.environ.get("TRANSPORT", "stdio"))',
      }),
      says: 'opt-in',
    },
    'behind authentication': { files: expressServer({ ...everywhere, setup: BEARER_MIDDLEWARE }), says: '"low"' },
    'the entry point of a container': {
      files: { ...expressServer(everywhere), Dockerfile: 'FROM node:22\nCMD ["node", "src/index.ts"]\n' },
      says: 'container',
    },
  },
  pass: {
    'the wildcard only inside a container': pythonHttpServer({
      setup: 'if in_docker():\n    mcp.settings.host = "0.0.0.0"',
    }),
    'the advice, applied': expressServer({ listen: "app.listen(3000, process.env.HOST ?? '127.0.0.1')" }),
    "the SDK's default": pythonHttpServer(),
    'a flag that defaults to loopback': goHttpServer({
      address: 'net.JoinHostPort(*flag.String("host", "localhost", ""), "8080")',
    }),
    'a second listener that serves no MCP': expressServer({
      setup: "express().get('/metrics', () => {}).listen(9090);",
    }),
  },
  not_verified: {
    'a host from a library': expressServer({
      setup: "import config from 'config';",
      listen: "app.listen(3000, config.get('host'))",
    }),
  },
  'n/a': { stdio: typescriptTool('') },
});
