package org.ontobus.cli.shell;

import org.jspecify.annotations.Nullable;
import org.ontobus.cli.jms.Login;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;
import picocli.CommandLine.Option;

/** Who a command is to a node with users. The password comes from a file, the environment or the keyboard. */
public final class LoginOptions {
    private static final String USER = "ONTOBUS_USER";
    private static final String PASSWORD = "ONTOBUS_PASSWORD";

    @Option(names = "--user", paramLabel = "NAME", description = "Log in as this user (default: " + USER + ").")
    @Nullable
    String name;

    @Option(
            names = "--password-file",
            paramLabel = "FILE",
            description = "Holds the user's password (default: " + PASSWORD + ", or else it is asked for).")
    @Nullable
    Secret password;

    @Option(names = "--password", hidden = true, converter = Secret.NotHere.class)
    @Nullable
    String misplaced;

    private @Nullable Login login;

    /** It asks once at most. */
    public Login get() {
        if (login == null) {
            String user = name != null ? name : System.getenv().getOrDefault(USER, "");
            if (user.isEmpty() && password != null) {
                throw new RefusedException(Code.BAD_CONFIGURATION, "--password-file needs --user, or " + USER);
            }
            login = user.isEmpty() ? Login.NONE : new Login(user, passwordOf(user));
        }
        return login;
    }

    private String passwordOf(String user) {
        String given =
                password != null ? Secret.reveal(password) : System.getenv().getOrDefault(PASSWORD, "");
        return !given.isEmpty()
                ? given
                : Secret.ask("Password of " + user + ": ")
                        .orElseThrow(() -> new RefusedException(
                                Code.BAD_CONFIGURATION,
                                "the password of " + user + " is missing; give --password-file, or set " + PASSWORD));
    }
}
