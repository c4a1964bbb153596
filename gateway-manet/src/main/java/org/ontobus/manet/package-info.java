/**
 * The mesh, for an application. Start with {@link org.ontobus.manet.Peer}. The API is this package, {@code gateway.Gateway} and
 * {@code aggregation.language.Queries}. All else below is the machinery, which may change with any release.
 */
@NullMarked
package org.ontobus.manet;

import org.jspecify.annotations.NullMarked;
