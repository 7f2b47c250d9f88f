//! The builds and tests of one configuration, and which builds each test needs.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;

use crate::configuration::Configuration;
use crate::directive::{self, Directive, Kind, Recipe};
use crate::discover::Source;

/// The line that a directive stands on.
#[derive(Clone, Copy)]
pub(crate) struct Place<'a> {
    pub(crate) source: &'a Source,
    line: usize,
}

pub(crate) struct Target<'a> {
    pub(crate) place: Place<'a>,
    /// `label/target`.
    pub(crate) name: String,
    pub(crate) recipe: Recipe,
    /// The file that it makes, relative to the build folder, as far as a command shows it.
    pub(crate) product: Option<String>,
    /// Indices of targets.
    pub(crate) depends: Vec<usize>,
    /// Why it cannot be built.
    pub(crate) problem: Option<String>,
}

pub(crate) struct Test<'a> {
    pub(crate) place: Place<'a>,
    pub(crate) name: String,
    /// Relative to the build folder.
    pub(crate) program: String,
    pub(crate) arguments: Vec<String>,
    /// The targets without which it cannot start.
    pub(crate) required: Vec<usize>,
    /// The targets that it seems to load or start.
    pub(crate) used: Vec<usize>,
}

/// A mistake in a file, which is reported as a failed case.
pub(crate) struct Problem {
    pub(crate) name: String,
    pub(crate) message: String,
}

#[derive(Default)]
pub(crate) struct Plan<'a> {
    pub(crate) targets: Vec<Target<'a>>,
    /// Every index into `targets`, each after those that it depends on.
    pub(crate) order: Vec<usize>,
    pub(crate) tests: Vec<Test<'a>>,
    pub(crate) problems: Vec<Problem>,
    by_name: HashMap<String, usize>,
    excluded: HashSet<String>,
}

impl Place<'_> {
    pub(crate) fn describe(self, cause: impl Display) -> String {
        format!("{}:{}: {cause}", self.source.path.display(), self.line)
    }

    fn labelled(self, name: &str) -> String {
        format!("{}/{name}", self.source.label)
    }
}

impl<'a> Plan<'a> {
    pub(crate) fn new(sources: &'a [Source], configuration: Configuration) -> Self {
        let mut plan = Self::default();
        let mut dependencies = Vec::new();
        let mut tests = Vec::new();
        for (place, Directive { target, kind, exclusions }) in plan.read(sources) {
            let target = place.labelled(&target);
            match (kind, configuration.excludes(&exclusions)) {
                (Kind::Build { .. }, true) => drop(plan.excluded.insert(target)),
                (Kind::Test { .. }, true) => {}
                (Kind::Build { recipe, depends }, false) => {
                    if plan.add_target(place, target, recipe) {
                        dependencies.push(depends);
                    }
                }
                (Kind::Test { name, arguments }, false) => {
                    let name = place.labelled(&format!("{name}.tst"));
                    tests.push(Test {
                        place,
                        name,
                        program: target,
                        arguments,
                        required: vec![],
                        used: vec![],
                    });
                }
            }
        }
        for (index, names) in dependencies.iter().enumerate() {
            plan.resolve_dependencies(index, names);
        }
        plan.sort_targets();
        plan.add_tests(tests);
        plan
    }

    fn read(&mut self, sources: &'a [Source]) -> Vec<(Place<'a>, Directive)> {
        let mut directives = Vec::new();
        for source in sources {
            let parsed = match &source.text {
                Ok(text) => directive::parse(&source.name, text),
                Err(error) => vec![(1, Err(anyhow::anyhow!("cannot be read: {error}")))],
            };
            for (line, directive) in parsed {
                let place = Place { source, line };
                match directive {
                    Ok(directive) => directives.push((place, directive)),
                    Err(error) => self.report(place, format_args!("{error:#}")),
                }
            }
        }
        directives
    }

    fn report(&mut self, place: Place, cause: impl Display) {
        if place.source.wanted {
            let name = place.labelled(&format!("{}:{}", place.source.name, place.line));
            self.problems.push(Problem { name, message: place.describe(cause) });
        }
    }

    /// Marks a target as unbuildable. The first cause is the one reported.
    fn spoil(&mut self, index: usize, cause: String) {
        let Target { place, problem, .. } = &mut self.targets[index];
        if problem.is_none() {
            *problem = Some(place.describe(&cause));
            let place = *place;
            self.report(place, cause);
        }
    }

    /// Whether the target was new.
    fn add_target(&mut self, place: Place<'a>, name: String, recipe: Recipe) -> bool {
        if let Some(&first) = self.by_name.get(&name) {
            let first = self.targets[first].place.describe("the first");
            self.report(place, format_args!("the target {name} is declared twice\n{first}"));
            return false;
        }
        let Source { name: file, label, .. } = place.source;
        let (product, missing) = match &recipe {
            Recipe::Program(program) => {
                let mut paths =
                    program.sources.iter().map(|source| place.source.folder().join(source));
                (Some(name.clone()), paths.find(|path| !path.is_file()))
            }
            Recipe::Command(words) => {
                let values = [("s", &**file), ("t", directive::stem(file)), ("T", label)];
                let output = words.iter().skip_while(|word| *word != "-o").nth(1);
                (output.map(|word| directive::substitute(word, &values)), None)
            }
        };
        let index = self.targets.len();
        self.by_name.insert(name.clone(), index);
        self.targets.push(Target { place, name, recipe, product, depends: vec![], problem: None });
        if let Some(path) = missing {
            self.spoil(index, format!("the source {} does not exist", path.display()));
        }
        true
    }

    fn resolve_dependencies(&mut self, index: usize, names: &[String]) {
        for name in names {
            let labelled = self.targets[index].place.labelled(name);
            if let Some(&dependency) = self.by_name.get(&labelled) {
                self.targets[index].depends.push(dependency);
            } else if !self.excluded.contains(&labelled) {
                self.spoil(
                    index,
                    format!("DEPENDS names `{name}`, which nothing in this folder builds"),
                );
            }
        }
    }

    /// A depth-first search with its own stack, which also finds and cuts cycles.
    fn sort_targets(&mut self) {
        let mut visited = vec![false; self.targets.len()];
        let mut sorted = visited.clone();
        for start in 0..self.targets.len() {
            let mut path = Vec::from_iter((!visited[start]).then_some(start));
            while let Some(&current) = path.last() {
                visited[current] = true;
                match self.targets[current].depends.iter().copied().find(|&next| !sorted[next]) {
                    Some(next) if visited[next] => {
                        let cycle = path.iter().skip_while(|&&index| index != next).chain([&next]);
                        let names: Vec<_> =
                            cycle.map(|&index| &*self.targets[index].name).collect();
                        self.spoil(
                            current,
                            format!("DEPENDS forms a cycle: {}", names.join(" -> ")),
                        );
                        self.targets[current].depends.clear();
                    }
                    Some(next) => path.push(next),
                    None => {
                        sorted[current] = true;
                        self.order.extend(path.pop());
                    }
                }
            }
        }
    }

    fn add_tests(&mut self, tests: Vec<Test<'a>>) {
        let products = self
            .targets
            .iter()
            .enumerate()
            .filter_map(|(index, target)| Some((target.product.clone()?, index)));
        let by_product: HashMap<String, usize> = products.collect();
        let mut by_file_name = HashMap::<&str, Vec<usize>>::new();
        for (product, &index) in &by_product {
            by_file_name
                .entry(product.rsplit('/').next().unwrap_or(product))
                .or_default()
                .push(index);
        }
        let mut commands_by_file = HashMap::<_, Vec<usize>>::new();
        for (index, Target { place, recipe, .. }) in self.targets.iter().enumerate() {
            if matches!(recipe, Recipe::Command(_)) {
                commands_by_file.entry(&place.source.path).or_default().push(index);
            }
        }
        let mut names = HashMap::new();
        for mut test in tests.into_iter().filter(|test| test.place.source.wanted) {
            let source = test.place.source;
            let commands_beside = commands_by_file.get(&source.path).cloned().unwrap_or_default();
            match by_product.get(&test.program).or(self.by_name.get(&test.program)) {
                Some(&maker) => (test.required, test.used) = (vec![maker], commands_beside),
                None if self.excluded.contains(&test.program) => continue,
                // A command need not show what it makes.
                None => test.required = commands_beside,
            }
            // HIT builds everything before it tests, so real files leave out DEPENDS for what they load.
            let mentioned = quoted_words(source)
                .chain(test.arguments.iter().flat_map(|word| word.split(['/', '='])));
            test.used.extend(mentioned.filter_map(|word| by_file_name.get(word)).flatten());

            if test.required.is_empty() {
                self.report(
                    test.place,
                    format_args!("nothing in this folder builds {}", test.program),
                );
            } else if let Some(&earlier) = names.get(&test.name) {
                let Test { program, arguments, .. } = &self.tests[earlier];
                if (program, arguments) != (&test.program, &test.arguments) {
                    self.report(
                        test.place,
                        format_args!("another test is already named {}", test.name),
                    );
                }
            } else {
                names.insert(test.name.clone(), self.tests.len());
                self.tests.push(test);
            }
        }
    }
}

/// The pieces of a file's string literals that could be file names.
fn quoted_words(source: &Source) -> impl Iterator<Item = &str> {
    let lines = source.text.as_deref().unwrap_or_default().lines();
    lines
        .flat_map(|line| line.split('"').skip(1).step_by(2))
        .flat_map(|literal| literal.split(['/', ' ']))
}
