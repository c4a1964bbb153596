package org.ontobus.broker;

import java.net.InetAddress;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import javax.net.ssl.SSLContext;
import org.jspecify.annotations.Nullable;
import org.ontobus.broker.webhooks.AllowedHosts;

/** What a {@link Node.Builder} is told of the HTTP port. */
final class WebSettings {
    String host = Assembly.LOOPBACK;
    final List<URI> origins = new ArrayList<>();
    final List<AllowedHosts.Entry> webhookHosts = new ArrayList<>();
    AllowedHosts.Resolver resolver = InetAddress::getAllByName;

    @Nullable
    SSLContext webhookTrust;
}
