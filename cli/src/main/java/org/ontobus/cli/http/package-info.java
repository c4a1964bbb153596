/** Talks to a node's HTTP API. */
@NullMarked
package org.ontobus.cli.http;

import org.jspecify.annotations.NullMarked;
