use std::fs;

use itertools::Itertools;

use super::*;

fn cells(cells: &[&str]) -> Vec<String> {
    cells.iter().map(ToString::to_string).collect()
}

#[test]
fn csv_keeps_text_as_text() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("out.csv");
    let mut file = ResultsFile::create(&path, &cells(&["=id", "题目"]), &["answer"]).unwrap();
    file.write(&cells(&["@a", "-1+2, so", "extra"]), &cells(&["-2.5"])).unwrap();
    file.write(&cells(&["042"]), &cells(&["3/4"])).unwrap();
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);
    file.finish().unwrap();
    let expected = "\u{feff}'=id,题目,showwork_answer\r\n'@a,\"'-1+2, so\",-2.5,extra\r\n'042,,'3/4\r\n";
    assert_eq!(fs::read_to_string(path).unwrap(), expected);
}

#[test]
fn results_read_back_as_they_were_written() {
    let own = cells(&["Bo has 5", "042", "=1+1", "9:05", "12%", "1234567890123456789", "2.50", "-7.5", "3-4"]);
    let names = ["problem".to_owned()].into_iter().chain(('a'..'i').map(String::from)).collect_vec();
    for name in ["out.csv", "out.XLSX"] {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join(name);
        let mut file = ResultsFile::create(&path, &names, &["answer"]).unwrap();
        file.write(&own, &cells(&["1/2"])).unwrap();
        file.finish().unwrap();
        let rows = rows_for(name, &fs::read(path).unwrap(), &Request::default()).unwrap();
        assert_eq!(rows[0].cells, [own.clone(), cells(&["1/2"])].concat());
    }
}
