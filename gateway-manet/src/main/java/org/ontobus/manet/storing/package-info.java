/** Keeps a node's records on disk. */
@NullMarked
package org.ontobus.manet.storing;

import org.jspecify.annotations.NullMarked;
