/** The node's HTTP port. */
@NullMarked
package org.ontobus.broker.http;

import org.jspecify.annotations.NullMarked;
