//! What must hold between the rules, and the order in which they are applied.

use bluffkit_core::text::Fault;

use super::{DOES, Dependency, GOAL, INIT, LEGAL, Literal, Rule, Sheet, Stratum, TERMINAL, TRUE};
use crate::graph::components;

/// Fills in the strata, and what each relation depends on.
pub(super) fn order(sheet: &mut Sheet) -> Result<(), Fault> {
    let uses = sheet.rules.iter().flat_map(|rule| {
        let atoms = rule.body.iter().filter_map(Literal::atom);
        atoms.map(|atom| (rule.head.relation, atom.relation))
    });
    let mut places = vec![0; sheet.names.len()];
    for relations in components(sheet.names.len(), uses) {
        relations.iter().for_each(|&relation| places[relation] = sheet.strata.len());
        sheet.strata.push(Stratum {
            relations,
            rules: Vec::new(),
            is_recursive: false,
            negation: None,
        });
    }
    for (index, rule) in sheet.rules.iter().enumerate() {
        let place = places[rule.head.relation];
        let is_cyclic =
            |literal: &Literal| literal.atom().is_some_and(|atom| places[atom.relation] == place);
        check_cycle(sheet, rule, &is_cyclic)
            .map_err(|cause| sheet.quotes[rule.source].fault(&cause))?;
        sheet.strata[place].rules.push(index);
        sheet.strata[place].is_recursive |= rule.body.iter().any(is_cyclic);
        if rule.body.iter().any(|literal| literal.positive().is_none() && is_cyclic(literal)) {
            sheet.strata[place].negation.get_or_insert(index);
        }
    }

    sheet.dependencies = vec![Dependency::Static; sheet.names.len()];
    (sheet.dependencies[TRUE], sheet.dependencies[DOES]) = (Dependency::State, Dependency::Moves);
    for stratum in &sheet.strata {
        for &index in &stratum.rules {
            let atoms = sheet.rules[index].body.iter().filter_map(Literal::atom);
            let dependency = atoms
                .map(|atom| sheet.dependencies[atom.relation])
                .max()
                .unwrap_or(Dependency::Static);
            for &relation in &stratum.relations {
                let cause = match (relation, dependency) {
                    (INIT, Dependency::State | Dependency::Moves) => "`true` or `does`",
                    (LEGAL | GOAL | TERMINAL, Dependency::Moves) => "`does`",
                    _ => {
                        sheet.dependencies[relation] = dependency.max(sheet.dependencies[relation]);
                        continue;
                    }
                };
                let name = sheet.symbols.name(sheet.names[relation]);
                let quote = &sheet.quotes[sheet.rules[index].source];
                return Err(quote.fault(&format!("`{name}` must not depend on {cause}")));
            }
        }
    }
    check_parts(sheet).map_err(|cause| Fault::on_line(1, cause))
}

fn check_cycle(
    sheet: &Sheet,
    rule: &Rule,
    is_cyclic: &dyn Fn(&Literal) -> bool,
) -> Result<(), String> {
    let name = |relation: usize| sheet.symbols.name(sheet.names[relation]);
    // Many sheets break the letter of the recursion restriction harmlessly. Its purpose is that no
    // term can grow for ever, so a variable may lie no deeper in the head than in the cycle.
    let (mut room, mut grows) = (vec![0; rule.variables], false);
    for literal in &rule.body {
        let Some(atom) = literal.positive() else { continue };
        atom.pattern.walk(0, &mut |variable, depth| {
            room[variable] =
                room[variable].max(if is_cyclic(literal) { depth } else { usize::MAX });
        });
    }
    rule.head.pattern.walk(0, &mut |variable, depth| grows |= depth > room[variable]);
    match grows {
        true => Err(format!(
            "the recursion restriction is broken: `{}` builds ever larger terms from its own",
            name(rule.head.relation)
        )),
        false => Ok(()),
    }
}

fn check_parts(sheet: &Sheet) -> Result<(), String> {
    if sheet.roles.len() == usize::from(sheet.random().is_some()) {
        let example = "(role white), or role(white) in infix GDL";
        return Err(format!("the sheet names no player; it needs a fact such as {example}"));
    }
    let needs = [
        (LEGAL, "no one could move"),
        (TERMINAL, "it would never end"),
        (GOAL, "no one could score"),
    ];
    match needs
        .iter()
        .find(|(relation, _)| sheet.rules.iter().all(|rule| rule.head.relation != *relation))
    {
        Some(&(relation, why)) => Err(format!(
            "the sheet has no rule for `{}`, so {why}",
            sheet.symbols.name(sheet.names[relation])
        )),
        None => Ok(()),
    }
}
