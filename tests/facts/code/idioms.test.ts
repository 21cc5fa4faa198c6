// Guards and ways to a sink that belong to one language or library.
import { expect, test } from 'vitest';
import type { SinkUse } from '../../../tools/facts/code/uses.ts';
import { fateAt } from '../../support/flows.ts';
import { goTool, pythonTool, typescriptTool } from '../../support/handlers.ts';
import type { Tree } from '../../support/tree.ts';

type Row = [name: string, sink: SinkUse['kind'], files: Tree];

const HOLDS: Row[] = [
  [
    "AppleScript's possessive before an escaped value",
    'code',
    pythonTool(String.raw`safe = value.replace("\\", "\\\\").replace('"', '\\"')
subprocess.run(["osascript", "-e", f'''set AppleScript's text item delimiters to "{safe}"'''])`),
  ],
  [
    'an awaited check',
    'shell',
    typescriptTool("await check(value); execSync('ls ' + value);", {
      top: "async function check(v) { if (!/^\\w+$/.test(v)) throw new Error('no'); }",
    }),
  ],
  [
    'a list that either of two arguments is on',
    'shell',
    typescriptTool(
      "const topic = value.topic || value.name; if (['a', 'b'].includes(topic)) execSync('man ' + topic);",
      { type: 'z.any()' },
    ),
  ],
  [
    'an issue reported to zod',
    'shell',
    typescriptTool(
      "const v = z.string().superRefine((s,c) => { if(!/^\\w+$/.test(s)) c.addIssue({}); }).parse(value); execSync('ls '+v);",
    ),
  ],
  ['a URL that was parsed', 'option', typescriptTool("new URL(url); execFile('yt-dlp', [url]);", { argument: 'url' })],
  [
    'a prefix test on a path as a string',
    'path',
    pythonTool('f=(ROOT/value).resolve()\nif not str(f).startswith(str(ROOT)+"/"):\n    raise ValueError()\nopen(f)', {
      top: 'ROOT=Path("/srv").resolve()',
    }),
  ],
  ['a Python literal', 'code', pythonTool('exec(f"x = {value!r}")')],
  [
    'strings.ContainsFunc',
    'shell',
    goTool(
      'if strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsLetter(r) }) { return nil, nil }\nexec.Command("sh","-c","kill "+value).Run()',
      { top: 'import "unicode"' },
    ),
  ],
  [
    'a field that is overwritten',
    'path',
    typescriptTool("value.name = path.basename(value.name); await fs.readFile(path.join('/srv', value.name));"),
  ],

  [
    "an apostrophe in a script's comment",
    'code',
    pythonTool(
      `text = value.replace("\\\\", "\\\\\\\\").replace('"', '\\\\"')\nsubprocess.run(["osascript", "-e", f"""-- it's safe\\nsay "{text}" """])`,
    ),
  ],
  [
    'the first segment of a relative path',
    'path',
    typescriptTool(
      "const f = path.resolve('/srv',value); if(path.relative('/srv',f).split(path.sep)[0] === '..') return {}; await fs.readFile(f);",
    ),
  ],
  [
    'no segment is ".."',
    'path',
    typescriptTool("if(value.split('/').some(s => s === '..')) return {}; await fs.readFile(path.join('/srv',value));"),
  ],
  [
    'leading dots removed after normalising',
    'path',
    typescriptTool(
      "await fs.readFile(path.join('/srv', path.normalize(value).replace(/^(\\.\\.(\\/|\\\\|$))+/, '')));",
    ),
  ],
  ['cleaning from the top folder', 'path', goTool('os.ReadFile(filepath.Join("/srv", filepath.Clean("/"+value)))')],
  [
    'relative_to in a try',
    'path',
    pythonTool('f=ROOT/value\nif not inside(f):\n    return "no"\nf.read_text()', {
      top: 'ROOT=Path("/srv").resolve()\ndef inside(p):\n    try:\n        p.resolve().relative_to(ROOT)\n        return True\n    except ValueError:\n        return False',
    }),
  ],
  [
    'only some characters kept',
    'path',
    pythonTool('n="".join(c for c in value if c.isalnum() or c in "-_ ")\nopen(os.path.join("/srv",n))'),
  ],
  [
    'strings.Map',
    'shell',
    goTool(
      'v := strings.Map(func(r rune) rune { if unicode.IsLetter(r) { return r }; return -1 }, value)\nexec.Command("sh","-c","kill "+v).Run()',
      { top: 'import "unicode"' },
    ),
  ],
  ['isNaN', 'shell', typescriptTool("if (isNaN(value)) return {}; execSync('kill ' + value);")],
  [
    'Number.isNaN of a conversion',
    'shell',
    typescriptTool("if (Number.isNaN(Number(value))) return {}; execSync('kill ' + value);"),
  ],
  [
    'a conversion that raises',
    'shell',
    pythonTool('try:\n    int(value)\nexcept ValueError:\n    return "no"\nos.system("kill "+value)'),
  ],
  [
    'a conversion that gives an error',
    'shell',
    goTool(
      'if _, err := strconv.Atoi(value); err != nil { return nil, err }\nexec.Command("sh","-c","kill "+value).Run()',
      { top: 'import "strconv"' },
    ),
  ],
  [
    'an address that is parsed',
    'shell',
    pythonTool('ipaddress.ip_address(value)\nos.system("ping "+value)', { top: 'import ipaddress' }),
  ],
  [
    'an enum that is constructed',
    'shell',
    pythonTool('K(value)\nos.system("ls "+value)', { top: 'from enum import Enum\nclass K(Enum):\n    A="a"' }),
  ],
  [
    'an assertion',
    'shell',
    typescriptTool("assert(/^\\w+$/.test(value)); execSync('ls ' + value);", {
      top: "import assert from 'node:assert';",
    }),
  ],
  [
    'the first character',
    'option',
    typescriptTool("if (value[0] === '-') throw new Error('x'); execFileSync('git',['show',value]);"),
  ],
  [
    'a list of faults that is empty',
    'option',
    goTool(
      'if errs := validation.IsDNS1123Subdomain(value); len(errs) > 0 { return nil, nil }\nexec.Command("kubectl","get","pod",value).Run()',
      { top: 'import "k8s.io/apimachinery/pkg/util/validation"' },
    ),
  ],
  [
    'backslashes and then quotes',
    'code',
    typescriptTool("execFile('osascript',['-e',`display dialog \"${esc(value)}\"`]);", {
      top: "const esc = s => s.replace(/\\\\/g,'\\\\\\\\').replace(/\"/g,'\\\\\"');",
    }),
  ],
  [
    'a bracketed identifier',
    'sql',
    typescriptTool("await sql.query(`SELECT * FROM [${value.replace(/]/g,']]')}]`);", {
      top: "import sql from 'mssql';",
    }),
  ],
];

const LETS_THROUGH: Row[] = [
  [
    'a check that is not awaited',
    'shell',
    typescriptTool("check(value); execSync('ls ' + value);", {
      top: "async function check(v) { if (!/^\\w+$/.test(v)) throw new Error('no'); }",
    }),
  ],
  [
    'a promise tested for its answer',
    'shell',
    typescriptTool("if (!isSafe(value)) return {}; execSync('ls ' + value);", {
      top: 'const isSafe = async (v) => /^\\w+$/.test(v);',
    }),
  ],
  [
    'an event',
    'shell',
    typescriptTool("bus.emit('run', value);", {
      top: "import { EventEmitter } from 'node:events'; const bus = new EventEmitter(); bus.on('run', (v) => execSync('ls ' + v));",
    }),
  ],
  ['a later word of cmd /c', 'shell', typescriptTool("spawn('cmd', ['/c', 'dir', value]);")],
  [
    'a template that starts a shell',
    'shell',
    typescriptTool('await $`bash -c ${value}`;', { top: "import { $ } from 'zx';" }),
  ],
  ['a module named by the caller', 'path', typescriptTool('await import(`./plugins/${value}.js`);')],
  ['a channel', 'shell', goTool('ch := make(chan string, 1); ch <- value; exec.Command("sh", "-c", "ls "+<-ch).Run()')],
  [
    'a template that a function fills',
    'shell',
    typescriptTool('execSync(T.replace(/\\{\\{(\\w+)\\}\\}/g, (_, k) => ({x:value})[k]));', {
      top: "const T = 'ls {{x}}';",
    }),
  ],
  [
    'a Jinja template',
    'shell',
    pythonTool('os.system(jinja2.Template("ls {{a}}").render(a=value))', { top: 'import jinja2' }),
  ],
  ['a command in an options object', 'shell', typescriptTool("Bun.spawn({cmd:['sh','-c','ls '+value]});")],
  ['the base URL of a client', 'url', pythonTool('httpx.AsyncClient(base_url=url).get("/a")', { argument: 'url' })],

  [
    'percent-encoding that keeps slashes',
    'path',
    pythonTool('open("/srv/"+quote(value))', { top: 'from urllib.parse import quote' }),
  ],

  [
    'a field that only one branch overwrites',
    'shell',
    typescriptTool("if (process.env.FIXED) value.name = 'a'; execSync('ls ' + value.name);", { type: 'z.any()' }),
  ],
  [
    'parseInt, which ignores what follows',
    'shell',
    typescriptTool("if (isNaN(parseInt(value))) return {}; execSync('kill ' + value);"),
  ],
  [
    'a backslash before a single quote',
    'shell',
    typescriptTool('execSync("cat \'" + value.replace(/\'/g, "\\\\\'") + "\'");'),
  ],
  [
    'quotes but not backslashes',
    'code',
    typescriptTool("execFile('osascript',['-e',`display dialog \"${value.replace(/\"/g,'\\\\\"')}\"`]);"),
  ],
  ['JSON quoting for a shell', 'shell', typescriptTool('execSync(`grep ${JSON.stringify(value)} notes`);')],
  [
    'escaped quotes with none around them',
    'shell',
    typescriptTool('execSync("cat " + value.replace(/\'/g, "\'\\\\\'\'"));'),
  ],
  [
    'only leading slashes removed',
    'path',
    typescriptTool("await fs.readFile(path.join('/srv', value.replace(/^\\/+/, '')));"),
  ],
  [
    'a script written to an interpreter',
    'code',
    typescriptTool('const c = spawn(\'osascript\'); c.stdin.write(`display dialog "${value}"`);'),
  ],
  [
    'a script given to communicate',
    'code',
    pythonTool('p=subprocess.Popen(["osascript"],stdin=subprocess.PIPE)\np.communicate(f\'say "{value}"\'.encode())'),
  ],
  ['code that is compiled first', 'code', pythonTool('exec(compile("x="+value,"a","exec"))')],
  [
    'the constructor of an async function',
    'code',
    typescriptTool(
      "const AF = Object.getPrototypeOf(async function(){}).constructor; await new AF('return ' + value)();",
    ),
  ],
  [
    'string.Template',
    'shell',
    pythonTool('os.system(Template("ls $a").substitute(a=value))', { top: 'from string import Template' }),
  ],
];

test.for(HOLDS)('holds: %s', async ([, sink, files]) => {
  expect(await fateAt(sink, files)).toBe('guarded');
});

test.for(LETS_THROUGH)('lets through: %s', async ([, sink, files]) => {
  expect(await fateAt(sink, files)).toBe('open');
});

test.for([
  ['!this.exists', 'apart'],
  ['this.exists', 'open'],
])('two tests of a flag that is false on several paths agree: %s', async ([condition, fate]) => {
  const top = `import apps from 'apps';
class Deployment {
  exists = false;
  async run(given) {
    try { this.exists = Boolean(await apps.find(given)); } catch {}
    const app = this.exists ? { name: given } : await apps.create();
    if (${condition}) execSync('git remote add ' + app.name);
  }
}`;
  expect(await fateAt('shell', typescriptTool('await new Deployment().run(value);', { top }))).toBe(fate);
});

test.for([
  ['run(value);', '', 'no sink'],
  ['run(value, { shell: true });', '', 'open'],
  ['run(value, settings);', 'let settings; export const configure = (given) => { settings = given; };', 'open'],
])('an optional chain on what is surely absent is undefined: %s', async ([call = '', more, fate]) => {
  const top = `${more} function run(text, options) { if (options?.shell) execSync('ls ' + text); }`;
  expect(await fateAt('shell', typescriptTool(call, { top }))).toBe(fate);
});
