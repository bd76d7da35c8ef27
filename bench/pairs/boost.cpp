#include "harness/boost_tree.hpp"
#include "peers.hpp"

#include <boost/iterator/function_output_iterator.hpp>

// Queries go in leaf order, so that each finds the last one's nodes in the cache. With two sets, that is worth a second
// tree.
void boost_pairs(const Job &job, Pairs &found) {
    with_layout(job.a, [&](auto layout) {
        using Boost = BoostTree<typename decltype(layout)::Number, decltype(layout)::dimensions>;
        const auto tree = Boost::build(job.a);
        const auto other = job.b ? Boost::build(*job.b) : typename Boost::Tree();
        const bool two_sets = job.b.has_value();
        for (const auto &query : two_sets ? other : tree)
            tree.query(boost::geometry::index::intersects(query.first),
                       boost::make_function_output_iterator([&](const typename Boost::Entry &hit) {
                           if (two_sets || hit.second < query.second)
                               found.push_back({hit.second, query.second});
                       }));
    });
}
