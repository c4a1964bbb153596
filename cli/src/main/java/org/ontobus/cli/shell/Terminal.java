package org.ontobus.cli.shell;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.PrintStream;
import org.ontobus.broker.http.ApiJson;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;

/** The three standard streams, always in UTF-8. Results go to {@code out}, and all else to {@code err}. */
public record Terminal(InputStream in, PrintStream out, PrintStream err) {
    public static Terminal system() {
        return new Terminal(
                System.in,
                new PrintStream(new BufferedOutputStream(new FileOutputStream(FileDescriptor.out)), false, UTF_8),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8));
    }

    /** Prints a result, and ends its last line if it does not itself. */
    public void result(String text) {
        out.print(text.endsWith("\n") ? text : text + "\n");
    }

    /** Prints a value as one line of JSON, in which every character that could steer a terminal is escaped. */
    public void json(Object value) {
        result(Problem.printable(ApiJson.MAPPER.valueToTree(value).toString()));
    }

    /** Flushes, and tells whether anyone is still reading. */
    public boolean flush() {
        return !out.checkError();
    }

    public void error(String message) {
        out.flush();
        err.println("error: " + Problem.printable(message));
    }

    public void errors(RefusedException refused) {
        refused.problems().forEach(problem -> error(problem.toString()));
    }

    public void warning(Problem problem) {
        out.flush();
        err.println("warning: " + problem);
    }
}
