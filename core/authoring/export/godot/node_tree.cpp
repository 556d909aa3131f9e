#include "authoring/export/godot/node_tree.h"

#include "authoring/export/godot/animation_player.h"
#include "authoring/export/godot/text/naming.h"
#include "authoring/files/text.h"

namespace fliptween::godot {
namespace {

constexpr std::size_t mostNodes = 100'000;
constexpr std::size_t deepest = 256;

void checkNodeCount(std::size_t count)
{
    if (count > mostNodes)
        fail(Text::tr("The Godot scene would have more than %L1 nodes. Use fewer copies.").arg(mostNodes));
}

class TreeBuilder {
public:
    using Role = TreeNode::Role;

    TreeBuilder(const Project &baked, QStringList &warnings)
        : m_baked(baked), m_nodes(nodesById(baked)),
          m_names(allowedNames(namesOf(baked.nodes), NameKind::Node, warnings, {playerName}))
    {}

    /// On top of all so far.
    void addArt(const Node &node, Role role, std::size_t place, bool isHome)
    {
        std::size_t branch = 0;
        for (const Node *link : chainTo(node)) {
            const std::vector<std::size_t> &children = m_branches[branch].children;
            const bool isOpen = !children.empty() && m_branches[children.back()].node == link
                                && m_branches[children.back()].role == Role::Group;
            branch = isOpen ? children.back() : add(branch, *link, Role::Group);
            m_groups.try_emplace(link, branch);
        }
        if (isHome)
            m_groups[&node] = branch;
        m_branches[add(branch, node, role)].place = place;
    }

    /// Gives it a group if no art has.
    void addGroup(const Node &node)
    {
        std::size_t branch = 0;
        for (const Node *link : chainTo(node)) {
            if (!m_groups.contains(link))
                m_groups[link] = add(branch, *link, Role::Group);
            branch = m_groups[link];
        }
    }

    void list(std::size_t branch, const std::string &path, std::vector<TreeNode> &out)
    {
        const auto isNamesake = [&](std::size_t child) { return m_groups.at(m_branches[child].node) == child; };
        const auto nameOf = [&](std::size_t child) -> const std::string & {
            return m_names[static_cast<std::size_t>(m_branches[child].node - m_baked.nodes.data())];
        };
        std::set<std::string> taken;
        for (const std::size_t child : m_branches[branch].children) {
            if (isNamesake(child))
                taken.insert(nameOf(child));
        }
        for (const std::size_t child : m_branches[branch].children) {
            const Role role = m_branches[child].role;
            const std::string added = role == Role::Group    ? nameOf(child) + "-layer"
                                      : role == Role::Sprite ? "Sprite"
                                                             : "Shape";
            out.push_back({m_branches[child].node, role, isNamesake(child) ? nameOf(child) : takeName(added, taken),
                           path, m_branches[child].place});
            checkFileSize(m_bytes += path.size());
            list(child, out.back().path(), out);
        }
    }

private:
    struct Branch {
        const Node *node = nullptr;
        Role role = Role::Group;
        std::vector<std::size_t> children = {};
        std::size_t place = 0;
    };

    /// From the top down.
    std::vector<const Node *> chainTo(const Node &node) const
    {
        std::vector<const Node *> chain{&node};
        while (chain.back()->parent)
            chain.push_back(m_nodes.at(chain.back()->parent));
        std::ranges::reverse(chain);
        return chain;
    }

    std::size_t add(std::size_t parent, const Node &node, Role role)
    {
        checkNodeCount(m_branches.size());
        m_branches[parent].children.push_back(m_branches.size());
        m_branches.push_back({&node, role});
        return m_branches.size() - 1;
    }

    const Project &m_baked;
    NodesById m_nodes;
    std::vector<std::string> m_names;
    /// The first is the root.
    std::vector<Branch> m_branches = std::vector<Branch>(1);
    /// The group that bears each node's name: the one with its art, or else its first.
    std::map<const Node *, std::size_t> m_groups;
    std::size_t m_bytes = 0;
};

} // namespace

void checkTreeSize(const Project &source)
{
    const NodesById nodes = nodesById(source);
    std::size_t count = 0;
    for (const Node &node : source.nodes) {
        std::size_t copies = 1;
        std::size_t depth = 0;
        for (const Node *link = &node; link; link = link->parent ? nodes.at(link->parent) : nullptr) {
            checkNodeCount(copies *= link->copies ? static_cast<std::size_t>(link->copies->count) : 1);
            if (++depth > deepest) {
                fail(Text::tr("“%1” is more than %2 nodes deep, which is too much for a Godot scene.")
                         .arg(qString(node.name), QString::number(deepest)));
            }
        }
        checkNodeCount(count += copies);
    }
}

std::vector<TreeNode> nodeTree(const Project &baked, const ArtPlaces &art,
                               const std::function<bool(const Node &)> &hasFrames, QStringList &warnings)
{
    TreeBuilder builder(baked, warnings);
    for (std::size_t place = 0; place < art.places().size(); ++place) {
        const auto &[node, isHome] = art.places()[place];
        if (node->shape)
            builder.addArt(*node, TreeNode::Role::Shape, place, isHome);
        if (hasFrames(*node))
            builder.addArt(*node, TreeNode::Role::Sprite, place, isHome);
    }
    for (const Node &node : baked.nodes)
        builder.addGroup(node);
    std::vector<TreeNode> tree;
    builder.list(0, ".", tree);
    return tree;
}

} // namespace fliptween::godot
