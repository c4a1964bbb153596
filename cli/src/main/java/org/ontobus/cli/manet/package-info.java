/** The commands of the mesh. */
@NullMarked
package org.ontobus.cli.manet;

import org.jspecify.annotations.NullMarked;
