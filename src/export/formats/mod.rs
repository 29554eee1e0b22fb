//! One file for each format that a graph can be written in.

pub(super) mod dot;
pub(super) mod edge_list;
pub(super) mod graphml;
pub(super) mod node_link;
pub(super) mod pajek;
