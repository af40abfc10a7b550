// Saxon-HE, as the judge of the tests and the peer of the benchmarks.
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { root, which } from "../../scripts/lib/shell.js";

const JAR = "/usr/share/java/Saxon-HE.jar";
const classes = join(root, "build/saxon");

/** For `ensureSystemPackages`. */
export const SAXON_PACKAGES = {
  "libsaxonhe-java": () => existsSync(JAR),
  "default-jdk-headless": () => which("javac"),
};

/** The command that runs Judge.java, which is compiled if need be. */
export function judgeCommand(...javaOptions) {
  const source = join(root, "tests/saxon/Judge.java");
  const compiled = statSync(join(classes, "Judge.class"), { throwIfNoEntry: false });
  if (!compiled || compiled.mtimeMs < statSync(source).mtimeMs) {
    mkdirSync(classes, { recursive: true });
    execFileSync("javac", ["-cp", JAR, "-d", classes, source]);
  }
  return ["java", ...javaOptions, "-Duser.timezone=UTC", "-cp", `${JAR}:${classes}`, "Judge"];
}

export const asInput = (commands) => commands.map((fields) => `${fields.join("\t")}\n`).join("");

/** One answer for each command, from one start of Java. */
export function askSaxon(commands) {
  const [program, ...args] = judgeCommand("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC");
  const options = { input: asInput(commands), encoding: "utf8", maxBuffer: Infinity, stdio: "pipe" };
  return execFileSync(program, args, options).split("\n").slice(0, -1);
}

/** The commands that turn a Schematron file into the stylesheet `xsl`. */
export const compiling = (schematron, xsl) => [
  ["stylesheet", join(root, "tests/saxon/schematron.xsl")],
  ["save", schematron, xsl],
];

const byText = (one, other) => one.localeCompare(other);

/** A file's findings as the stylesheet names them, sorted. */
export function findingsOf({ errors, warnings }) {
  const named = (level) => (finding) => `${finding.code === "RULE_NOT_EVALUATED" ? "failed" : level}:${finding.rule}`;
  const violated = warnings.filter(({ code }) => code === "RULE_VIOLATED");
  return [...errors.map(named("error")), ...violated.map(named("warning"))].sort(byText);
}

export const findingsIn = (answer) => answer.split(" ").filter(Boolean).sort(byText);
