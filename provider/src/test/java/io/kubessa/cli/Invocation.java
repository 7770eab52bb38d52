package io.kubessa.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;

/** One run of the command, in this process. */
record Invocation(int exitCode, String out, String err) {
    static Invocation of(Map<String, String> env, String... arguments) {
        var out = new StringWriter();
        var err = new StringWriter();
        int code = KubessaCommand.run(new Terminal(new PrintWriter(out), new PrintWriter(err), env), arguments);
        return new Invocation(code, out.toString(), err.toString());
    }
}
