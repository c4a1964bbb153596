package org.ontobus.cli.schemas;

import picocli.CommandLine.Option;

/** Who asks for a change of schemas. */
final class OwnerOptions {
    @Option(
            names = "--owner",
            paramLabel = "NAME",
            description =
                    "Who makes the change, and owns the types that it adds (default: your user name). On a node with users, it is who logs in.")
    String name = System.getProperty("user.name", "");

    @Option(names = "--any-owner", description = "Change types and files that others own, too.")
    boolean any;
}
