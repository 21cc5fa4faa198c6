// Who checks a tool's arguments before its logic sees them.
import { unique } from '../../model/collections.ts';
import { uniqueBy } from '../../model/collections.ts';
import { asObject } from '../../model/json.ts';
import type { Location } from '../../model/location.ts';
import { functionsRun, toolHandlers } from '../behaviour/sites.ts';
import type { CodeFacts, Handler } from '../code/code-facts.ts';
import { allArguments } from '../code/flow/read.ts';
import { argumentTaints } from '../code/flow/taint.ts';
import type { LibraryCall } from '../code/flow/value.ts';
import { apiTable } from '../code/models/api-table.ts';
import { isModel } from '../code/schemas/declared-types.ts';
import { type Node, nodesOf, walk } from '../code/walk.ts';
import { derived } from '../derived.ts';
import { sdksOf, versionIs } from '../sdk-versions.ts';
import type { ServerFacts } from '../server.ts';
import type { Tool } from '../surface/surface.ts';
import { nameOf, textOf } from './written.ts';

export interface Validation {
  tool: Tool;
  handler?: Handler;
  /** `types` is Go, where the language holds a value to its type but nothing applies the schema's other limits. */
  by: 'sdk' | 'validator' | 'types' | 'unclear' | 'nobody';
  at?: Location;
}

export const isValidator = apiTable<true>({
  javascript: {
    '{zod,valibot,?}*.{parse,parseAsync,safeParse,safeParseAsync,spa} ajv*.{compile(),validate} {joi,yup,superstruct,arktype}*.{validate,validateAsync,validateSync,attempt,assert,create} *typebox*.{Check,Parse,Assert,Decode} *~standard.validate': true,
  },
  python: {
    'jsonschema*.{validate,iter_errors} fastjsonschema.compile() pydantic*.{model_validate,parse_obj,validate_python} msgspec.convert': true,
  },
  go: { '*validator*.{Struct,StructCtx} *jsonschema*.Validate': true },
});

const takesArguments = ({ args }: LibraryCall): boolean =>
  allArguments(args).some((value) => argumentTaints(value).length > 0);

/** The variables, members and keys that a piece of code reads. */
function namesIn(root: Node): string[] {
  const names: string[] = [];
  walk(root, (node) => void names.push(nameOf(node) || (textOf(node) ?? '')));
  return names;
}

/** The names in a handler's functions that such a test looks at. */
function namesTestedBy(isTest: (node: Node) => boolean): (handler: Handler) => Set<string> {
  const inFunction = derived((owner: Node) => {
    const names: string[] = [];
    walk(owner, (node) => {
      if (isTest(node)) names.push(...namesIn(node));
    });
    return unique(names);
  });
  return derived((handler: Handler) => new Set(functionsRun(handler).flatMap(({ node }) => inFunction(node))));
}

/** The names that a handler compares by size or clamps. */
export const limitedNames = namesTestedBy((node) =>
  node.kind === 'binary'
    ? /^[<>]/.test(node.operator)
    : node.kind === 'call' && /^(min|Min|clamp)$/.test(nameOf(node.callee)),
);

const typeTestedNames = namesTestedBy(
  (node) =>
    node.kind === 'typeof' || (node.kind === 'call' && /^(isinstance|isArray|isInteger)$/.test(nameOf(node.callee))),
);

function checksByHand(tool: Tool, handler: Handler): boolean {
  const tested = typeTestedNames(handler);
  const isChecker = (call: LibraryCall) => /valid|assert|check|decode/i.test(call.name) && !/URI/.test(call.name);
  return (
    Object.keys(asObject(tool.inputSchema?.properties)).some((name) => tested.has(name)) ||
    handler.calls.some((call) => isChecker(call) && takesArguments(call)) ||
    // A checker that walks the schema names no parameter.
    functionsRun(handler).some(
      ({ node }) => /valid|assert/i.test(node.name) && /(arg|input|param|schema)/i.test(node.name),
    )
  );
}

function buildsModel(code: CodeFacts, handler: Handler): boolean {
  const models = new Set(code.classes.filter(isModel).map(({ node }) => node.name));
  return functionsRun(handler)
    .flatMap(({ node }) => nodesOf(node, 'call'))
    .some(({ callee, args }) => models.has(nameOf(callee)) && args.some(({ spread }) => spread === 'keywords'));
}

const asksForValidation = derived(({ calls }: CodeFacts) =>
  calls.some(({ name }) => name === 'WithInputSchemaValidation'),
);

function sdkEnforces(server: ServerFacts, code: CodeFacts, { offer }: Handler): boolean {
  if (code.language === 'go') return offer.enforced === true || asksForValidation(code);
  // A definition from the server's own registry reaches the SDK by a way that was not followed.
  if (!offer.call) return false;
  const sdk = sdksOf(server).find(({ name }) => name === 'mcp');
  const isTooOld = offer.call.name === 'list_tools' && sdk !== undefined && versionIs(sdk, '<1.10.0') === 'yes';
  return offer.enforced === true && !isTooOld;
}

function validationOf(server: ServerFacts, code: CodeFacts, tool: Tool): Validation {
  const handler = toolHandlers(code).find(({ offer }) => offer.label === tool.name);
  const found = (by: Validation['by'], at = tool.at) => ({ tool, handler, by, at });
  if (!handler) return found('unclear');
  if (sdkEnforces(server, code, handler)) return found('sdk');
  const validator = handler.calls.find((call) => isValidator(code.language, call.api) && takesArguments(call));
  if (validator) return found('validator', validator.at);
  if (code.language === 'go') return found('types');
  const isUnclear = !handler.offer.call || !handler.result || checksByHand(tool, handler) || buildsModel(code, handler);
  return found(isUnclear ? 'unclear' : 'nobody');
}

const hasParameters = ({ inputSchema, unresolved }: Tool): boolean =>
  unresolved.includes('inputSchema') || Object.keys(asObject(inputSchema?.properties)).length > 0;

/** One entry for each tool that takes arguments. */
export const validationsOf = derived((server: ServerFacts): Validation[] => {
  const { code, surface } = server;
  const tools = uniqueBy(surface.tools, ({ name }) => name).filter(hasParameters);
  return code ? tools.map((tool) => validationOf(server, code, tool)) : [];
});
