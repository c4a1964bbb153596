package org.ontobus.broker;

import java.util.ArrayList;
import java.util.List;
import org.ontobus.broker.grid.Endpoint;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.RefusedException;

/** What a node's addresses demand of it. It looks up no name, and makes no connection. */
final class Exposure {
    private Exposure() {}

    /**
     * Returns what the operator should know.
     *
     * @throws RefusedException if the node must not start so
     */
    static List<String> check(Node.Builder settings) {
        Endpoint bound = new Endpoint(settings.host, settings.port);
        Endpoint advertised = settings.advertised;
        if (bound.isWildcard() && advertised == null) {
            throw refusal("--host " + settings.host
                    + " is every address of this machine; say with --advertise HOST:PORT at which one others reach it");
        }
        List<String> beyond = new ArrayList<>();
        if (!bound.isLoopback()) {
            beyond.add("--host " + settings.host);
        }
        if (advertised != null && advertised.isWildcard()) {
            throw refusal("--advertise " + advertised + " is no address that others can reach");
        } else if (advertised != null && !advertised.isLoopback()) {
            beyond.add("--advertise " + advertised);
        }
        settings.peers.stream().filter(peer -> !peer.isLoopback()).forEach(peer -> beyond.add("--peer " + peer));
        AccessSettings access = settings.access;
        boolean webBeyond = !new Endpoint(settings.web.host, settings.httpPort).isLoopback();
        List<String> open = new ArrayList<>(bound.isLoopback() ? List.of() : List.of("--host " + settings.host));
        if (webBeyond) {
            open.add("--http-host " + settings.web.host);
        }
        if (access.users == null && access.jaas != null) {
            throw refusal("--jaas needs --users, which gives the roles their rights");
        } else if (access.users != null && access.insecure) {
            throw refusal("--insecure is for a node without users; leave it out, or --users");
        } else if (access.users == null && !access.insecure && !open.isEmpty()) {
            throw refusal(
                    open.get(0)
                            + " is beyond loopback, so the node needs users: make them with 'ontobus user add', and give --users FILE; or give --insecure, to let anyone do all");
        } else if (access.users != null && settings.secret.isEmpty() && !settings.peers.isEmpty()) {
            throw refusal(
                    "nodes with users need a shared secret, or anyone could pose as one; give it with --secret-file");
        }
        // A lone node with users makes up a secret of its own.
        if (!beyond.isEmpty() && settings.secret.isEmpty() && access.users == null) {
            throw refusal(beyond.get(0)
                    + " is beyond loopback, so the nodes need a shared secret; give one with --secret-file");
        }
        List<String> warnings = new ArrayList<>();
        if (webBeyond && access.users == null) {
            warnings.add("whoever reaches this node's HTTP port on " + settings.web.host
                    + " can publish, subscribe and manage it");
        }
        if ((webBeyond || !bound.isLoopback()) && access.users != null && settings.tls == null) {
            warnings.add("without TLS, the users' passwords cross the network as they are; see --tls-keystore");
        }
        if (!bound.isLoopback() && access.users == null) {
            warnings.add("clients are not authenticated: whoever reaches this node's port on " + settings.host
                    + " can publish, subscribe and manage it");
        }
        if (!beyond.isEmpty() && settings.tls == null) {
            warnings.add(
                    "without TLS, whoever can watch the network can read the events, and pose as a node; see --tls-keystore");
        }
        return warnings;
    }

    private static RefusedException refusal(String message) {
        return new RefusedException(Code.BAD_CONFIGURATION, message);
    }
}
