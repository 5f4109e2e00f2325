package dev.vonk.app.ui;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.eclipse.elk.alg.layered.options.FixedAlignment;
import org.eclipse.elk.alg.layered.options.LayeredOptions;
import org.eclipse.elk.core.RecursiveGraphLayoutEngine;
import org.eclipse.elk.core.math.ElkPadding;
import org.eclipse.elk.core.math.KVector;
import org.eclipse.elk.core.options.Direction;
import org.eclipse.elk.core.options.HierarchyHandling;
import org.eclipse.elk.core.util.ElkUtil;
import org.eclipse.elk.core.util.NullElkProgressMonitor;
import org.eclipse.elk.graph.ElkEdge;
import org.eclipse.elk.graph.ElkNode;
import org.eclipse.elk.graph.util.ElkGraphUtil;

/// Places the boxes of a graph in layers from the top down, with a frame around each group. The Eclipse Layout Kernel
/// does the work, and is loaded when the first graph is drawn.
final class GraphLayout {
    static final int MOST_NODES = 600;
    private static final int MOST_EDGES = 4 * MOST_NODES;
    private static final double LAYER_GAP = 26;
    private static final double NODE_GAP = 20;
    /// Small, as a union may have a hundred inputs.
    private static final double EDGE_GAP = 4;
    /// With room for the group's title.
    private static final ElkPadding GROUP_PADDING = new ElkPadding(32, 12, 12, 12);

    record Graph(List<Node> nodes) {
        Graph {
            nodes = List.copyOf(nodes);
        }
    }

    /// @param group negative if it is in none
    /// @param inputs the places of other nodes in the graph's list
    record Node(int width, int height, int group, List<Integer> inputs) {
        Node {
            inputs = List.copyOf(inputs);
        }
    }

    record Layout(double width, double height, List<Box> nodes, Map<Integer, Box> groups, List<Edge> edges) {}

    record Box(double x, double y, double width, double height) {}

    record Edge(int from, int to, List<Point> points) {}

    record Point(double x, double y) {}

    private record Link(int from, int to, ElkEdge edge) {}

    private GraphLayout() {}

    /// One at a time, so that open pages take no more than one core from the jobs.
    static synchronized Layout of(Graph graph) {
        int count = graph.nodes.size();
        if (count > MOST_NODES
                || graph.nodes.stream().mapToInt(node -> node.inputs.size()).sum() > MOST_EDGES) {
            throw new Refusal(413, "A graph may have " + MOST_NODES + " nodes and " + MOST_EDGES + " edges at most.");
        }
        RecursiveGraphLayoutEngine engine = new RecursiveGraphLayoutEngine();
        ElkNode root = layered(ElkGraphUtil.createGraph());
        root.setProperty(LayeredOptions.HIERARCHY_HANDLING, HierarchyHandling.INCLUDE_CHILDREN);
        Map<Integer, ElkNode> groups = new TreeMap<>();
        List<ElkNode> nodes = new ArrayList<>();
        for (Node node : graph.nodes) {
            ElkNode placed = ElkGraphUtil.createNode(
                    node.group < 0 ? root : groups.computeIfAbsent(node.group, _ -> group(root)));
            placed.setDimensions(node.width, node.height);
            nodes.add(placed);
        }
        List<Link> links = new ArrayList<>();
        for (int to = 0; to < count; to++) {
            for (int from : graph.nodes.get(to).inputs) {
                if (from < 0 || from >= count) {
                    throw new Refusal(400, "The graph has no node " + from + ".");
                }
                links.add(new Link(from, to, ElkGraphUtil.createSimpleEdge(nodes.get(from), nodes.get(to))));
            }
        }
        engine.layout(root, new NullElkProgressMonitor());
        Map<Integer, Box> frames = new HashMap<>();
        groups.forEach((id, group) -> frames.put(id, box(group)));
        return new Layout(
                root.getWidth(),
                root.getHeight(),
                nodes.stream().map(GraphLayout::box).toList(),
                frames,
                links.stream().map(GraphLayout::edge).toList());
    }

    private static ElkNode group(ElkNode root) {
        ElkNode group = layered(ElkGraphUtil.createNode(root));
        group.setProperty(LayeredOptions.PADDING, GROUP_PADDING);
        return group;
    }

    private static ElkNode layered(ElkNode parent) {
        parent.setProperty(LayeredOptions.DIRECTION, Direction.DOWN);
        parent.setProperty(LayeredOptions.SPACING_NODE_NODE_BETWEEN_LAYERS, LAYER_GAP);
        parent.setProperty(LayeredOptions.SPACING_EDGE_EDGE_BETWEEN_LAYERS, EDGE_GAP);
        parent.setProperty(LayeredOptions.SPACING_NODE_NODE, NODE_GAP);
        parent.setProperty(LayeredOptions.NODE_PLACEMENT_BK_FIXED_ALIGNMENT, FixedAlignment.BALANCED);
        return parent;
    }

    private static Box box(ElkNode node) {
        KVector corner = ElkUtil.absolutePosition(node);
        return new Box(corner.x, corner.y, node.getWidth(), node.getHeight());
    }

    private static Edge edge(Link link) {
        KVector origin = ElkUtil.absolutePosition(link.edge.getContainingNode());
        List<Point> points = link.edge.getSections().stream()
                .flatMap(section -> ElkUtil.createVectorChain(section).stream())
                .map(point -> new Point(origin.x + point.x, origin.y + point.y))
                .toList();
        return new Edge(link.from, link.to, points);
    }
}
