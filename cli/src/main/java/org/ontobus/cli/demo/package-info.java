/** Tells the story of the flood on nodes and a mesh in this process. */
@NullMarked
package org.ontobus.cli.demo;

import org.jspecify.annotations.NullMarked;
