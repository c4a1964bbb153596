package org.ontobus.cli.serving;

import static java.util.stream.Collectors.joining;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.access.Grants;
import org.ontobus.broker.access.Listed;
import org.ontobus.broker.access.Passwords;
import org.ontobus.broker.access.Right;
import org.ontobus.broker.access.UsersFile;
import org.ontobus.cli.shell.Exit;
import org.ontobus.cli.shell.Secret;
import org.ontobus.cli.shell.Terminal;
import org.ontobus.cli.shell.TextTable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "user",
        header = {"Example:", "  ontobus user add dispatcher --users users.txt --subscribe Hazard", ""},
        description = "Add, change, remove or list the users and roles in a file.",
        synopsisSubcommandLabel = "COMMAND")
public final class UserCommand {
    private static final int SHORTEST_PASSWORD = 8;

    private UserCommand() {}

    public static CommandLine withSubcommands(Terminal terminal) {
        return new CommandLine(new UserCommand())
                .addSubcommand(new Add(terminal))
                .addSubcommand(new Change(terminal))
                .addSubcommand(new Remove(terminal))
                .addSubcommand(new Show(terminal));
    }

    abstract static class OnFile implements Callable<Integer> {
        final Terminal terminal;

        @Option(names = "--users", paramLabel = "FILE", required = true, description = "The file of users.")
        Path path = Path.of("");

        OnFile(Terminal terminal) {
            this.terminal = terminal;
        }
    }

    abstract static class OnOne extends OnFile {
        @Parameters(paramLabel = "NAME", description = "The user's name.")
        String name = "";

        @Option(names = "--role", description = "NAME is a role: rights that several users, or an LDAP group, share.")
        boolean isRole;

        OnOne(Terminal terminal) {
            super(terminal);
        }

        Optional<Listed> in(UsersFile file) {
            return isRole ? file.role(name) : file.user(name);
        }

        Listed existing(UsersFile file) {
            return in(file).orElseThrow(() ->
                    new RefusedException(Problem.of(Code.UNKNOWN_NAME, "there is no such " + (isRole ? "role" : "user"))
                            .withFound(name)
                            .in(path.toString())));
        }

        int save(UsersFile file, String done) {
            file.write(path);
            terminal.result(done);
            return Exit.DONE;
        }
    }

    abstract static class WithRights extends OnOne {
        private static final String TYPES = "TYPE";

        @Option(
                names = "--publish",
                paramLabel = TYPES,
                split = ",",
                description =
                        "What it may publish: types with their subtypes, '*' for all, -TYPE for an exception, address:PATTERN for plain addresses.")
        @Nullable
        List<String> publish;

        @Option(names = "--subscribe", paramLabel = TYPES, split = ",", description = "What it may get, likewise.")
        @Nullable
        List<String> subscribe;

        @Option(
                names = "--administer",
                paramLabel = TYPES,
                split = ",",
                description =
                        "The types whose subscriptions, rules and queries it may change. Schemas and the grid need '*'.")
        @Nullable
        List<String> administer;

        @Option(
                names = "--gateway",
                paramLabel = TYPES,
                split = ",",
                description = "What it may carry to and from a mesh.")
        @Nullable
        List<String> gateway;

        @Option(names = "--roles", paramLabel = "ROLE", split = ",", description = "The roles whose rights it has too.")
        @Nullable
        List<String> roles;

        @Option(
                names = "--password-file",
                paramLabel = "FILE",
                description = "Holds the password. '-' reads standard input.")
        @Nullable
        Path passwordFile;

        @Option(names = "--password", hidden = true, converter = Secret.NotHere.class)
        @Nullable
        String misplaced;

        @Option(names = "--no-password", description = "JAAS checks this user's password.")
        boolean noPassword;

        WithRights(Terminal terminal) {
            super(terminal);
        }

        /** What is not given stays. The password is asked for last, when all else is known to be right. */
        int put(UsersFile file, Listed before, boolean withPassword, String verb) {
            if (withPassword && (isRole || noPassword)) {
                throw new RefusedException(Code.BAD_CONFIGURATION, "no password goes with --role or --no-password");
            }
            Map<Right, List<String>> entries = new EnumMap<>(Right.class);
            for (Right right : Right.values()) {
                entries.put(right, orElse(given(right), before.grants().of(right)));
            }
            Function<String, Listed> with =
                    hash -> new Listed(isRole, name, hash, orElse(roles, before.roles()), new Grants(entries));
            Listed listed = with.apply(noPassword ? "" : before.password());
            UsersFile changed = file.with(listed);
            if (withPassword) {
                changed = file.with(with.apply(Passwords.hash(password(), Passwords.ROUNDS)));
            }
            return save(
                    changed,
                    verb + " the " + listed + ": " + (listed.rights().isEmpty() ? "no rights" : listed.rights()));
        }

        private @Nullable List<String> given(Right right) {
            return switch (right) {
                case PUBLISH -> publish;
                case SUBSCRIBE -> subscribe;
                case ADMINISTER -> administer;
                case GATEWAY -> gateway;
            };
        }

        private static List<String> orElse(@Nullable List<String> given, List<String> before) {
            return given == null
                    ? before
                    : given.stream()
                            .map(String::strip)
                            .filter(each -> !each.isEmpty())
                            .toList();
        }

        private String password() {
            String password = passwordFile == null
                    ? typed()
                    : Secret.reveal(
                            passwordFile.toString().equals("-") ? Secret.from(terminal.in()) : Secret.in(passwordFile));
            if (password.length() < SHORTEST_PASSWORD) {
                throw new RefusedException(
                        Code.BAD_CONFIGURATION, "a password has at least " + SHORTEST_PASSWORD + " characters");
            }
            return password;
        }

        private String typed() {
            String first = Secret.ask("New password of " + name + ": ")
                    .orElseThrow(() -> new RefusedException(
                            Code.BAD_CONFIGURATION, "no password was typed; without a terminal, give --password-file"));
            if (!first.equals(Secret.ask("Once more: ").orElse(""))) {
                throw new RefusedException(Code.BAD_CONFIGURATION, "the two passwords differ");
            }
            return first;
        }
    }

    @Command(
            name = "add",
            header = {"Example:", "  ontobus user add dispatcher --users users.txt --subscribe Hazard", ""},
            description = {
                "Add a user or a role.",
                "It asks for the password, and stores only its hash. The file is made if it is missing."
            },
            sortOptions = false)
    static final class Add extends WithRights {
        Add(Terminal terminal) {
            super(terminal);
        }

        @Override
        public Integer call() {
            UsersFile file = Files.exists(path) ? UsersFile.read(path) : UsersFile.EMPTY;
            in(file).ifPresent(listed -> {
                throw new RefusedException(
                        Problem.of(Code.BAD_CONFIGURATION, "the " + listed + " exists; see 'ontobus user change'")
                                .in(path.toString()));
            });
            return put(
                    file,
                    new Listed(isRole, name, "", List.of(), Grants.NONE),
                    passwordFile != null || !(isRole || noPassword),
                    "added");
        }
    }

    @Command(
            name = "change",
            header = {"Example:", "  ontobus user change dispatcher --users users.txt --subscribe Hazard,Incident", ""},
            description = {
                "Change the rights or the password of a user or a role.",
                "Each option replaces its list, and an empty one takes the right away."
            },
            sortOptions = false)
    static final class Change extends WithRights {
        @Option(names = "--new-password", description = "Ask for a new password.")
        boolean newPassword;

        Change(Terminal terminal) {
            super(terminal);
        }

        @Override
        public Integer call() {
            UsersFile file = UsersFile.read(path);
            return put(file, existing(file), newPassword || passwordFile != null, "changed");
        }
    }

    @Command(
            name = "remove",
            header = {"Example:", "  ontobus user remove dispatcher --users users.txt", ""},
            description = {
                "Remove a user or a role.",
                "A node ends the user's connections. The durable subscriptions stay, and get no more events."
            },
            sortOptions = false)
    static final class Remove extends OnOne {
        Remove(Terminal terminal) {
            super(terminal);
        }

        @Override
        public Integer call() {
            UsersFile file = UsersFile.read(path);
            Listed listed = existing(file);
            String holders = file.all().stream()
                    .filter(each -> isRole && each.roles().contains(name))
                    .map(Listed::name)
                    .collect(joining(", "));
            if (!holders.isEmpty()) {
                throw new RefusedException(Code.BAD_CONFIGURATION, "the " + listed + " is still held by " + holders);
            }
            return save(file.without(listed), "removed the " + listed);
        }
    }

    @Command(
            name = "list",
            header = {"Example:", "  ontobus user list --users users.txt", ""},
            description = "List the users and roles, with their rights.")
    static final class Show extends OnFile {
        Show(Terminal terminal) {
            super(terminal);
        }

        @Override
        public Integer call() {
            TextTable.lines(
                            List.of("KIND", "NAME", "LOGIN", "RIGHTS"),
                            UsersFile.read(path).all().stream()
                                    .map(each -> List.of(
                                            each.isRole() ? "role" : "user",
                                            each.name(),
                                            each.isRole() ? "" : each.password().isEmpty() ? "jaas" : "password",
                                            each.rights())))
                    .forEach(terminal::result);
            return Exit.DONE;
        }
    }
}
